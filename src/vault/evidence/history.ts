import fs from 'node:fs';
import { join } from 'node:path';
import { EVIDENCE_VERSION } from '../../core/model/event.ts';
import type { Uncounted } from '../../progress/history.ts';
import { type History, historyOf, type LastingEvent } from '../../progress/history.ts';
import { namesIn } from '../disk.ts';
import { EVIDENCE_FOLDER } from '../guard.ts';
import { reading, whyUnreadable } from '../read/files.ts';
import { EvidenceFile } from './decode.ts';
import { lastingEvents } from './lasting-events.ts';

interface ReadHistory extends History {
  /** One line for each file that was left out. */
  warnings: string[];
}

export interface Evidence {
  files: { name: string; events: readonly LastingEvent[] }[];
  uncounted: Uncounted[];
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
  const { files, uncounted }: Evidence = { files: [], uncounted: [] };
  for (const name of names) {
    const leaveOut = (why: string): void => void uncounted.push({ path: `${EVIDENCE_FOLDER}/${name}`, why });
    try {
      const file = new EvidenceFile(name, fs.readFileSync(`${folder}/${name}`, AS_TEXT));
      const events = lastingEvents(file);
      if (file.newerFormat) {
        leaveOut(`its format is ${file.newerFormat.v}; expected ${EVIDENCE_VERSION}, so install a newer lstack`);
      } else if (file.lacksStart) {
        leaveOut(
          'its first line, which names the cards of a review, is damaged; restore it from a backup, or delete it',
        );
      } else files.push({ name, events });
    } catch (error) {
      leaveOut(`it cannot be read: ${whyUnreadable(error)}; expected a readable file`);
    }
  }
  return { files, uncounted };
}

export function uncountedWarnings(uncounted: readonly Uncounted[]): string[] {
  return uncounted.map(({ path, why }) => `${path} is not counted, as ${why}.`);
}

export function eventsIn(files: Evidence['files']): LastingEvent[] {
  const all: LastingEvent[] = [];
  for (const { events } of files) for (const event of events) all.push(event);
  return all;
}

function historyIn(root: string, names: readonly string[]): ReadHistory {
  const { files, uncounted } = readEvidence(root, names);
  return { ...historyOf(eventsIn(files)), warnings: uncountedWarnings(uncounted) };
}
