import { join } from 'node:path';
import * as z from 'zod/mini';
import { hashOf } from '../../core/digest.ts';
import { LstackError } from '../../core/errors.ts';
import { type Day, isDay } from '../../core/model/day.ts';
import { bytesAt, namesIn, type Permissions, writing } from '../disk.ts';
import { isPlainPath, STATE_FOLDER } from '../guard.ts';
import { reading } from '../read/files.ts';
import { pack, spanSchema, unpack } from './pack.ts';
import { overwriteStep, type Step } from './transaction.ts';

const UNDO_FOLDER = `${STATE_FOLDER}/undo`;
const LEVELS = 20;

/** How to take one apply back. */
export interface UndoRecord {
  apply: string;
  proposal: string;
  quiz?: string | undefined;
  /** Of the parts that were written. 1.0.0 kept none. */
  keys?: string[] | undefined;
  /** Releases before 1.2.0 kept neither. `about` is the draft's. */
  day?: Day | undefined;
  about?: string | undefined;
  hasEvents: boolean;
  /** The folders that the apply created, deepest first. */
  folders: string[];
  steps: Step[];
}

const path = z.string().check(z.refine(isPlainPath));
const permissions: z.ZodMiniType<Permissions> = z.object({ mode: z.number(), uid: z.number(), gid: z.number() });
const recordSchema = z.object({
  apply: z.string(),
  proposal: z.string(),
  quiz: z.optional(z.string()),
  keys: z.optional(z.array(z.string())),
  day: z.optional(z.custom<Day>(isDay)),
  about: z.optional(z.string()),
  hasEvents: z.boolean(),
  folders: z.array(path),
  steps: z.array(
    z.object({
      path,
      before: z.nullable(z.string()),
      after: z.nullable(z.object({ span: spanSchema, hash: z.string() })),
      permissions: z.optional(permissions),
      starter: z.optional(z.boolean()),
    }),
  ),
});

/** The steps that keep this record as the latest, and drop the oldest. */
export function keepUndoRecord(root: string, record: UndoRecord): Step[] {
  const bytes = pack((add) => ({
    ...record,
    steps: record.steps.map(({ after, ...step }) => ({
      ...step,
      after: after && { span: add(after), hash: hashOf(after) },
    })),
  }));
  const numbers = recordNumbers(root);
  const dropped = numbers.slice(0, 1 - LEVELS).map((number) => overwriteStep(root, recordPath(number), null));
  return [...dropped, overwriteStep(root, recordPath((numbers.at(-1) ?? 0) + 1), bytes)];
}

/** The latest record, with the step that deletes it. */
export function latestUndoRecord(root: string): { record: UndoRecord; forget: Step } {
  const number = recordNumbers(root).at(-1);
  if (number === undefined) throw new LstackError('not_found', 'There is no apply to undo on this device.');
  const file = recordPath(number);
  const damaged = (): LstackError =>
    new LstackError('unreadable', `${file} is damaged, so the latest apply cannot be undone. Delete it to go on.`);
  const bytes = writing(file, () => bytesAt(join(root, file)));
  const read = bytes && unpack(bytes, recordSchema);
  if (read === null) throw damaged();
  const steps = read.index.steps.map(({ after, ...step }) => {
    const old = after && read.bytesIn(after.span);
    if (old && hashOf(old) !== after?.hash) throw damaged();
    return { ...step, after: old };
  });
  return { record: { ...read.index, steps }, forget: overwriteStep(root, file, null) };
}

/** Null when there is nothing to undo, or its record is damaged. */
export function undoableApply(root: string): UndoRecord | null {
  try {
    return latestUndoRecord(root).record;
  } catch (error) {
    if (error instanceof LstackError) return null;
    throw error;
  }
}

function recordPath(number: number): string {
  return `${UNDO_FOLDER}/${number}.pack`;
}

function recordNumbers(root: string): number[] {
  return reading(`${UNDO_FOLDER}/`, () => namesIn(join(root, UNDO_FOLDER)))
    .filter((name) => /^[1-9]\d*\.pack$/.test(name))
    .map((name) => Number.parseInt(name, 10))
    .sort((a, b) => a - b);
}
