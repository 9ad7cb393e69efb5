import fs from 'node:fs';
import { join } from 'node:path';
import { EVIDENCE_VERSION } from '../core/event.ts';
import { type History, historyOf, type LastingEvent } from '../progress/history.ts';
import { lastingEvents } from '../progress/lasting-events.ts';
import { type Needs, PlainVerdicts } from '../progress/plain-verdict.ts';
import { inStretches } from '../progress/stretches.ts';
import { Totals } from '../progress/totals.ts';
import { namesIn } from './disk.ts';
import { EVIDENCE_FOLDER } from './guard.ts';
import { reading, whyUnreadable } from './read.ts';

export interface ReadHistory extends History {
  /** One line for each file that was left out. */
  warnings: string[];
}

/** Given as a string, the encoding makes Node copy its default options for every file. */
const AS_TEXT = { encoding: 'utf8' } as const;

/** All the evidence, or with `prefix` only the files whose names begin so, such as those of one quiz. */
export function readHistory(root: string, prefix = ''): ReadHistory {
  return gather(root, prefix);
}

/** It may lack answers to the cards of other nodes. */
export function readHistoryOf(root: string, nodeIds: ReadonlySet<string>): ReadHistory {
  const history = gather(root, '', nodeIds);
  if (!history.renames.some(({ to }) => nodeIds.has(to))) return history;
  return gather(root, '', new Set([...nodeIds, ...history.renames.map(({ from }) => from)]));
}

/** Files sort by time, so only the latest few are read. */
export function readHistoryAfter(root: string, fileId: string): History {
  return historyOf([...eventsByFile(root, '', [], {}, fileId)].flat());
}

/** The renames since a quiz began. */
export function renamesSince(root: string, quiz: string): History['renames'] {
  return readHistoryAfter(root, quiz).renames;
}

/** The totals of all answers, and a history that need not hold them. Holding them costs more than reading them. */
export function readTotals(root: string): { totals: Totals; history: ReadHistory } {
  const warnings: string[] = [];
  const totals = new Totals();
  const rest = inStretches(eventsByFile(root, '', warnings, { fleeting: true }), (stretch) => totals.add(stretch));
  if (rest !== null) return { totals, history: { ...rest, warnings } };
  const history = readHistory(root);
  return { totals: new Totals().add(history), history };
}

function gather(root: string, prefix: string, nodeIds?: ReadonlySet<string>): ReadHistory {
  const events: LastingEvent[] = [];
  const warnings: string[] = [];
  for (const file of eventsByFile(root, prefix, warnings, { nodeIds })) for (const event of file) events.push(event);
  return { ...historyOf(events), warnings };
}

function* eventsByFile(
  root: string,
  prefix: string,
  warnings: string[],
  needs: Needs,
  after = '',
): Generator<LastingEvent[]> {
  const verdicts = new PlainVerdicts(needs);
  const folder = join(root, EVIDENCE_FOLDER);
  const names = reading(`${EVIDENCE_FOLDER}/`, () => namesIn(folder));
  for (const name of names
    .filter((one) => one > after && one.startsWith(prefix) && /^[^.].*\.jsonl$/.test(one))
    .sort()) {
    try {
      const read = lastingEvents(fs.readFileSync(`${folder}/${name}`, AS_TEXT), verdicts);
      if (typeof read !== 'number') yield read;
      else {
        const problem = `is evidence of format ${read}, and this lstack reads ${EVIDENCE_VERSION}`;
        warnings.push(`${EVIDENCE_FOLDER}/${name} ${problem}. It is left alone; install a newer lstack to count it.`);
      }
    } catch (error) {
      warnings.push(`${EVIDENCE_FOLDER}/${name} is not counted, as it cannot be read: ${whyUnreadable(error)}.`);
    }
  }
}
