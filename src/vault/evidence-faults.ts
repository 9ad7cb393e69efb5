import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EVIDENCE_VERSION } from '../core/event.ts';
import type { EvidenceFaults } from '../lint/rule.ts';
import { lastingEvents } from '../progress/lasting-events.ts';
import { namesIn } from './disk.ts';
import { EVIDENCE_FOLDER } from './guard.ts';
import { whyUnreadable } from './read.ts';

const HEAD = `{"v":${EVIDENCE_VERSION},`;

/** What lint needs of the history. Nearly every file is passed over without parsing a line of it. */
export function evidenceFaults(root: string): EvidenceFaults {
  const faults: EvidenceFaults = { uncounted: [], faulty: [] };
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
    } else for (const event of read) if (event.type === 'voided' && event.faulty) faults.faulty.push(event);
  };
  orNote(EVIDENCE_FOLDER, (folder) => {
    for (const name of namesIn(folder).filter((one) => /^[^.].*\.jsonl$/.test(one))) {
      const path = `${EVIDENCE_FOLDER}/${name}`;
      orNote(path, (file) => inspect(path, readFileSync(file, 'utf8')));
    }
  });
  return faults;
}

function isOrdinary(text: string): boolean {
  for (let start = 0; start < text.length; start = text.indexOf('\n', start) + 1 || text.length) {
    if (!text.startsWith(HEAD, start)) return false;
  }
  return !text.includes('faulty"');
}
