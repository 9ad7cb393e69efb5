import { REPLAYED } from '../../changes/node/merged-note.ts';
import { replayedEvent, withSchedule } from '../../changes/node/replay.ts';
import type { Node } from '../../core/model/node.ts';
import { type Drift, driftText } from '../../core/schedule/drift.ts';
import { driftIn } from '../../progress/applied-results.ts';
import { atField } from '../locate.ts';
import type { Example, LintInput, Rule } from '../rule.ts';

function example(fields: string): Example {
  const stamp = { v: 1, type: 'applied', id: 'e1', at: '2026-03-09T12:00:00.000Z', day: '2026-03-09' };
  const failed = { ...stamp, apply: 'a1', node: 'heaps', what: 'test', on: '2026-03-09', result: '0/3', delayed: true };
  return { 'kb/heaps.md': `---\n${fields}\n---\n`, 'log/evidence/a1.jsonl': `${JSON.stringify(failed)}\n` };
}

function driftOf({ id, fields }: Node, { evidence, settings, today }: LintInput): Drift | null {
  return driftIn(evidence.totals.nodes.get(id), fields, settings.scheduling, today);
}

export const scheduleDrift: Rule = {
  id: 'schedule-drift',
  level: 'WARN',
  reason:
    'The evidence holds a result that the topic does not reflect: an editor saved an older copy over it, or two devices each wrote one. A date that you changed yourself, and a result that you undid, are not drift.',
  bad: [example('status: mastered\nlast_tested: 2026-02-01\nlast_result: 3/3')],
  good: [example('status: reviewing\nlast_tested: 2026-03-09\nlast_result: 0/3\nnext_review: 2026-04-01')],
  check: (vault) =>
    vault.tree.nodes.flatMap((node) => {
      const drift = driftOf(node, vault);
      if (drift === null) return [];
      const expected = `${drift.fields.status}, with ${drift.fields.passes_in_a_row} in a row`;
      return atField(
        node,
        'status',
        `the topic ${driftText(drift)}; expected ${expected}, as \`lstack lint --fix\` proposes`,
      );
    }),
  fix: {
    does: 'writes the schedule that replaying the results in order gives',
    text(node, vault) {
      const drift = driftOf(node, vault);
      return drift ? withSchedule(node, drift.fields) : node.text;
    },
    recorded(node, vault) {
      const drift = driftOf(node, vault);
      return drift ? [{ event: replayedEvent(node, drift), record: REPLAYED }] : [];
    },
  },
};
