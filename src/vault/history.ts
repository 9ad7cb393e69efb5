import fs from 'node:fs';
import { join } from 'node:path';
import { EVIDENCE_VERSION } from '../core/event.ts';
import { type History, historyOf, type LastingEvent } from '../progress/history.ts';
import { lastingEvents } from '../progress/lasting-events.ts';
import { namesIn } from './disk.ts';
import { EVIDENCE_FOLDER } from './guard.ts';
import { reading, whyUnreadable } from './read.ts';

export interface ReadHistory extends History {
  /** One line for each file that was left out. */
  warnings: string[];
}

/** All the evidence, or with `prefix` only the files whose names begin so, such as those of one quiz. */
export function readHistory(root: string, prefix = ''): ReadHistory {
  const folder = join(root, EVIDENCE_FOLDER);
  const names = reading(`${EVIDENCE_FOLDER}/`, () => namesIn(folder));
  const events: LastingEvent[] = [];
  const warnings: string[] = [];
  for (const name of names.filter((one) => one.startsWith(prefix) && /^[^.].*\.jsonl$/.test(one)).sort()) {
    try {
      const read = lastingEvents(fs.readFileSync(`${folder}/${name}`, 'utf8'));
      if (typeof read !== 'number') for (const event of read) events.push(event);
      else {
        const problem = `is evidence of format ${read}, and this lstack reads ${EVIDENCE_VERSION}`;
        warnings.push(`${EVIDENCE_FOLDER}/${name} ${problem}. It is left alone; install a newer lstack to count it.`);
      }
    } catch (error) {
      warnings.push(`${EVIDENCE_FOLDER}/${name} is not counted, as it cannot be read: ${whyUnreadable(error)}.`);
    }
  }
  return { ...historyOf(events), warnings };
}
