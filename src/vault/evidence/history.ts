import fs from 'node:fs';
import { join } from 'node:path';
import { EVIDENCE_VERSION } from '../../core/model/event.ts';
import { type History, historyOf, type LastingEvent } from '../../progress/history.ts';
import { lastingEvents } from '../../progress/lasting-events.ts';
import { namesIn } from '../disk.ts';
import { EVIDENCE_FOLDER } from '../guard.ts';
import { reading, whyUnreadable } from '../read/files.ts';
import { FullLines } from './review-lines.ts';

interface ReadHistory extends History {
  /** One line for each file that was left out. */
  warnings: string[];
}

export interface Evidence {
  files: { name: string; events: readonly LastingEvent[] }[];
  warnings: string[];
}

/** Given as a string, the encoding makes Node copy its default options for every file. */
const AS_TEXT = { encoding: 'utf8' } as const;

/** Every event, or with `prefix` only those of the files whose names begin so. `readTotals` is quicker for sums. */
export function readHistory(root: string, prefix = ''): ReadHistory {
  return historyIn(
    root,
    evidenceNames(root).filter((name) => name.startsWith(prefix)),
  );
}

/** What the latest so many files say. */
export function readLatestHistory(root: string, files: number): ReadHistory {
  return historyIn(root, evidenceNames(root).slice(-files));
}

/** What happened from the start of a quiz, or of any other file, on. Files sort by time, so only the latest few are read. */
export function historySince(root: string, quiz: string): History {
  return historyIn(
    root,
    evidenceNames(root).filter((name) => name > quiz),
  );
}

export function evidenceNames(root: string): string[] {
  const names = reading(`${EVIDENCE_FOLDER}/`, () => namesIn(join(root, EVIDENCE_FOLDER)));
  return names.filter((name) => /^[^.].*\.jsonl$/.test(name)).sort();
}

export function readEvidence(root: string, names: readonly string[]): Evidence {
  const folder = join(root, EVIDENCE_FOLDER);
  const { files, warnings }: Evidence = { files: [], warnings: [] };
  for (const name of names) {
    try {
      const text = fs.readFileSync(`${folder}/${name}`, AS_TEXT);
      const lines = new FullLines(text);
      const read = lastingEvents(text, lines.complete);
      if (typeof read === 'number') {
        const problem = `is evidence of format ${read}, and this lstack reads ${EVIDENCE_VERSION}`;
        warnings.push(`${EVIDENCE_FOLDER}/${name} ${problem}. It is left alone; install a newer lstack to count it.`);
      } else if (lines.lacksStart) {
        const problem = 'is a review that is not counted, as its first line, which names its cards, is damaged';
        warnings.push(`${EVIDENCE_FOLDER}/${name} ${problem}. Restore the file from a backup, or delete it.`);
      } else files.push({ name, events: read });
    } catch (error) {
      warnings.push(`${EVIDENCE_FOLDER}/${name} is not counted, as it cannot be read: ${whyUnreadable(error)}.`);
    }
  }
  return { files, warnings };
}

export function eventsIn(files: Evidence['files']): LastingEvent[] {
  const all: LastingEvent[] = [];
  for (const { events } of files) for (const event of events) all.push(event);
  return all;
}

function historyIn(root: string, names: readonly string[]): ReadHistory {
  const { files, warnings } = readEvidence(root, names);
  return { ...historyOf(eventsIn(files)), warnings };
}
