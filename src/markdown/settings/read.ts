import * as z from 'zod/mini';
import { type Day, isDay } from '../../core/model/day.ts';
import type { Problem } from '../../core/model/finding.ts';
import { DEFAULT_SETTINGS, LANGUAGES, RETENTION_RANGE, SCHEDULERS, type Settings } from '../../core/model/settings.ts';
import { numberIn, readDay, splitRow, textOf } from '../frontmatter/values.ts';
import { type Allowed, SettingsFile } from './file.ts';

const CENTURY_DAYS = 36_500;
const DAYS = /d(?:ays?)?$/;

/** Never throws: a default stands in for each impossible value, beside an ERROR. `version` is the `lstack` key. */
export function readSettings(text: string): { settings: Settings; version: string | null; problems: Problem[] } {
  const file = new SettingsFile(text);
  const version = file.read<string | null>('lstack', TEXT, null);
  const settings = settingsIn(file, DEFAULT_SETTINGS);
  file.allow('subject', 'created', 'voice', 'overview', 'node_available');
  return { settings, version, problems: file.problems() };
}

/** A new setting needs its type and default in core/model/settings.ts, and one line here. */
function settingsIn(file: SettingsFile, { schedule, scheduling, layout, ...defaults }: Settings): Settings {
  return {
    title: file.read('title', TEXT, defaults.title),
    schedule: {
      sessions_per_week: file.read('schedule.sessions_per_week', wholeNumber(1, 100), schedule.sessions_per_week),
      minutes_per_session: file.read(
        'schedule.minutes_per_session',
        wholeNumber(1, 1440, /m(?:in(?:ute)?s?)?$/),
        schedule.minutes_per_session,
      ),
      new_cards_per_day: file.read('schedule.new_cards_per_day', wholeNumber(0, 1000), schedule.new_cards_per_day),
    },
    scheduling: {
      scheduler: file.read('scheduling.scheduler', choice(SCHEDULERS), scheduling.scheduler),
      retention: file.read('scheduling.retention', RETENTION, scheduling.retention),
      ladder_days: file.read(
        'scheduling.ladder_days',
        someOf(wholeNumber(1, CENTURY_DAYS, DAYS)),
        scheduling.ladder_days,
      ),
      pass_threshold: file.read('scheduling.pass_threshold', SHARE, scheduling.pass_threshold),
      delayed_min_days: file.read(
        'scheduling.delayed_min_days',
        wholeNumber(0, CENTURY_DAYS, DAYS),
        scheduling.delayed_min_days,
      ),
      mastered_after_passes: file.read(
        'scheduling.mastered_after_passes',
        wholeNumber(1, 100),
        scheduling.mastered_after_passes,
      ),
    },
    exam_date: file.read('exam_date', DAY, defaults.exam_date),
    node_sections: file.read('node_sections', NAMES, defaults.node_sections),
    language: file.read('language', choice(LANGUAGES), defaults.language),
    day_starts_at: file.read('day_starts_at', wholeNumber(0, 23, /:00$|(?<!12 ?)am$/), defaults.day_starts_at),
    ignore: file.read('ignore', GLOBS, defaults.ignore),
    gamification: file.read('gamification', SWITCH, defaults.gamification),
    confirm_quiz_results: file.read('confirm_quiz_results', SWITCH, defaults.confirm_quiz_results),
    layout: layout.with({
      folders: file.read('layout.folders', FOLDERS, layout.folders),
      tags: file.read('layout.tags', NAMES, layout.tags).map((tag) => tag.replace(/^#/, '')),
      cards: file.read('layout.cards', choice(['section', 'note']), layout.cards),
      property_prefix: file.read('layout.property_prefix', PREFIX, layout.property_prefix),
      home: file.read('layout.home', FOLDER, layout.home),
    }),
  };
}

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
function wholeNumber(least: number, most: number, unit?: RegExp): Allowed<number> {
  const tidy = (written: unknown): unknown =>
    numberIn(
      wordOf(written)
        .replace(unit ?? '', '')
        .trim(),
    );
  return allowed(`a whole number from ${least} to ${most}`, tidy, z.int().check(z.gte(least), z.lte(most)));
}

/** A region is dropped, so `zh-CN` is `zh`. */
function choice<const Word extends string>(words: readonly Word[]): Allowed<Word> {
  const tidy = (written: unknown): unknown =>
    words.find((word) => word === wordOf(written)) ?? wordOf(written).split(/[-_]/, 1)[0];
  return allowed(`one of ${words.join(', ')}`, tidy, z.enum(words));
}

const TEXT: Allowed<string> = allowed('text', textOf, z.string());

export const SWITCH: Allowed<boolean> = allowed('true or false', wordOf, z.stringbool());

const DAY: Allowed<Day | null> = allowed('a real date as YYYY-MM-DD', readDay, z.nullable(z.custom<Day>(isDay)));

function shareIn(written: unknown): number {
  const [share = '', whole = '1'] = wordOf(written).replace(',', '.').replace(/%$/, '/100').split('/');
  return (numberIn(share.trim()) ?? 0) / (numberIn(whole.trim()) ?? 0);
}

const SHARE: Allowed<number> = allowed(
  'a number above 0 and at most 1, such as 0.67',
  shareIn,
  z.number().check(z.gt(0), z.lte(1)),
);

/** Below this range reviews are mostly relearning, and above it nearly everything is due every day. */
const RETENTION: Allowed<number> = allowed(
  'a number from 0.7 to 0.99, such as 0.9',
  shareIn,
  z.number().check(z.gte(RETENTION_RANGE.least), z.lte(RETENTION_RANGE.most)),
);

function rowsOf(written: unknown, split: (text: string) => string[]): unknown[] {
  const rows = typeof written === 'string' ? split(written) : [written].flat();
  return rows.filter((row) => row !== null && row !== '');
}

const NAMES: Allowed<readonly string[]> = allowed(
  'a list of names',
  (written) => rowsOf(written, splitRow),
  z.array(TEXT.schema),
);

const PREFIX: Allowed<string> = allowed(
  'letters, digits, _ or -, such as lstack_',
  textOf,
  z.string().check(z.regex(/^[\w-]*$/)),
);

/** A folder in the vault, with no step that begins with a dot. */
const FOLDER: Allowed<string> = allowed(
  'a folder inside the vault, such as Courses/Biology',
  (written) =>
    textOf(written)
      ?.replaceAll('\\', '/')
      .replace(/^\.?\/|\/$/g, ''),
  z.string().check(z.regex(/^[^./][^/:]*(?:\/[^./][^/:]*)*$/)),
);

const FOLDERS: Allowed<readonly string[]> = allowed(
  `a list, with each item ${FOLDER.expected}`,
  (written) => rowsOf(written, splitRow),
  z.array(FOLDER.schema),
);

/** A comma between braces is part of its glob. */
const GLOBS: Allowed<readonly string[]> = allowed(
  'a list of patterns, such as ["drafts/**"]',
  (written) => rowsOf(written, (text) => (text.includes('{') ? [text] : splitRow(text))),
  z.array(TEXT.schema),
);

function someOf<Item>({ schema, expected }: Allowed<Item>): Allowed<readonly [Item, ...Item[]]> {
  const tidy = (written: unknown): unknown =>
    rowsOf(written, (text) => (/^[\d ]+$/.test(text) ? text.split(' ') : splitRow(text)));
  return allowed(`a list of at least one item, each ${expected}`, tidy, z.tuple([schema], schema));
}
