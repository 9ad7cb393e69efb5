import * as z from 'zod/mini';
import { type Day, isDay } from '../../core/day.ts';
import type { Allowed } from './settings-file.ts';
import { numberIn, readDay, splitRow, textOf } from './values.ts';

/** `tidy` turns the ways that a person may write a value into what `schema` checks. */
function allowed<Value>(
  expected: string,
  tidy: (written: unknown) => unknown,
  schema: z.ZodMiniType<Value>,
): Allowed<Value> {
  return { expected, schema: z.pipe(z.transform(tidy), schema) };
}

function wordOf(written: unknown): string {
  return textOf(written)?.toLowerCase() ?? '';
}

/** `unit` matches what may follow the number, as in `45 min`. */
export function wholeNumber(least: number, most: number, unit?: RegExp): Allowed<number> {
  const tidy = (written: unknown): unknown =>
    numberIn(
      wordOf(written)
        .replace(unit ?? '', '')
        .trim(),
    );
  return allowed(`a whole number from ${least} to ${most}`, tidy, z.int().check(z.gte(least), z.lte(most)));
}

/** A region is dropped, so `zh-CN` is `zh`. */
export function choice<const Word extends string>(words: readonly Word[]): Allowed<Word> {
  const tidy = (written: unknown): unknown =>
    words.find((word) => word === wordOf(written)) ?? wordOf(written).split(/[-_]/, 1)[0];
  return allowed(`one of ${words.join(', ')}`, tidy, z.enum(words));
}

export const TEXT: Allowed<string> = allowed('text', textOf, z.string());

export const SWITCH: Allowed<boolean> = allowed('true or false', wordOf, z.stringbool());

export const DAY: Allowed<Day | null> = allowed('a real date as YYYY-MM-DD', readDay, z.nullable(z.custom<Day>(isDay)));

function shareIn(written: unknown): number {
  const [share = '', whole = '1'] = wordOf(written).replace(',', '.').replace(/%$/, '/100').split('/');
  return (numberIn(share.trim()) ?? 0) / (numberIn(whole.trim()) ?? 0);
}

export const SHARE: Allowed<number> = allowed(
  'a number above 0 and at most 1, such as 0.67',
  shareIn,
  z.number().check(z.gt(0), z.lte(1)),
);

/** Below this range reviews are mostly relearning, and above it nearly everything is due every day. */
export const RETENTION: Allowed<number> = allowed(
  'a number from 0.7 to 0.99, such as 0.9',
  shareIn,
  z.number().check(z.gte(0.7), z.lte(0.99)),
);

function rowsOf(written: unknown, split: (text: string) => string[]): unknown[] {
  const rows = typeof written === 'string' ? split(written) : [written].flat();
  return rows.filter((row) => row !== null && row !== '');
}

export const NAMES: Allowed<readonly string[]> = allowed(
  'a list of names',
  (written) => rowsOf(written, splitRow),
  z.array(TEXT.schema),
);

/** A comma between braces is part of its glob. */
export const GLOBS: Allowed<readonly string[]> = allowed(
  'a list of patterns, such as ["drafts/**"]',
  (written) => rowsOf(written, (text) => (text.includes('{') ? [text] : splitRow(text))),
  z.array(TEXT.schema),
);

export function someOf<Item>({ schema, expected }: Allowed<Item>): Allowed<readonly [Item, ...Item[]]> {
  const tidy = (written: unknown): unknown =>
    rowsOf(written, (text) => (/^[\d ]+$/.test(text) ? text.split(' ') : splitRow(text)));
  return allowed(`a list of at least one item, each ${expected}`, tidy, z.tuple([schema], schema));
}
