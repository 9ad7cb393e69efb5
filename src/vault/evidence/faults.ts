import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EVIDENCE_VERSION } from '../../core/model/event.ts';
import type { EvidenceFaults } from '../../lint/rule.ts';
import { historyOf, type LastingEvent } from '../../progress/history.ts';
import { lastingEvents } from '../../progress/lasting-events.ts';
import { namesIn } from '../disk.ts';
import { EVIDENCE_FOLDER } from '../guard.ts';
import { whyUnreadable } from '../read/files.ts';

const HEAD = `{"v":${EVIDENCE_VERSION},`;
/** A withheld question follows its node's renames. Each of these events begins a file of its own. */
const FOLLOWED = /^\{"v":\d+,"type":"(?:renamed|undone)"/;

/** What lint needs of the history. Nearly every file is passed over without parsing a line of it. */
export function evidenceFaults(root: string): EvidenceFaults {
  const faults: EvidenceFaults = { uncounted: [], faulty: [] };
  const events: LastingEvent[] = [];
  const orNote = (path: string, read: (file: string) => void): void => {
    try {
      read(join(root, path));
    } catch (error) {
      faults.uncounted.push({ path, why: `it cannot be read: ${whyUnreadable(error)}; expected a readable file` });
    }
  };
  const inspect = (path: string, text: string): void => {
    const read = isOrdinary(text) ? [] : lastingEvents(text);
    if (typeof read === 'number') {
      faults.uncounted.push({
        path,
        why: `its format is ${read}; expected ${EVIDENCE_VERSION}, so install a newer lstack`,
      });
    } else events.push(...read.filter(({ type }) => type !== 'verdict'));
  };
  orNote(EVIDENCE_FOLDER, (folder) => {
    for (const name of namesIn(folder).filter((one) => /^[^.].*\.jsonl$/.test(one))) {
      const path = `${EVIDENCE_FOLDER}/${name}`;
      orNote(path, (file) => inspect(path, readFileSync(file, 'utf8')));
    }
  });
  return { ...faults, faulty: historyOf(events).voided.filter(({ faulty }) => faulty) };
}

function isOrdinary(text: string): boolean {
  for (let start = 0; start < text.length; start = text.indexOf('\n', start) + 1 || text.length) {
    if (!text.startsWith(HEAD, start)) return false;
  }
  return !text.includes('faulty"') && !FOLLOWED.test(text);
}
