import type { Repair } from '../../core/model/finding.ts';
import { lastPlausibleDay, recordedDayAfter } from '../../core/schedule/clock.ts';
import { studyDayAhead } from '../../vault/evidence/corrected.ts';
import type { Vault } from '../../vault/read/open.ts';

export function clockRepairs({ tree, evidence, today }: Vault): Repair[] {
  const limit = lastPlausibleDay(today);
  const repair = (node: string | null, what: string): Repair => ({
    kind: 'clock',
    node,
    message: `${what}, which is in the future. If today is ${today}, a clock was wrong, and tests wait until that is repaired.`,
    fixable: true,
  });
  const ofNodes = tree.nodes.flatMap(({ id, title, fields }) => {
    const day = recordedDayAfter(fields, limit);
    return day === undefined ? [] : [repair(id, `${title} was studied or tested on ${day}`)];
  });
  const day = ofNodes.length > 0 ? undefined : studyDayAhead(evidence().totals, today);
  return day === undefined ? ofNodes : [repair(null, `Some answers are dated ${day}`)];
}
