import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings.ts';
import { readSettings } from '../../src/markdown/settings/read.ts';

test.each(['', '# nothing\n', 'schedule:\ntitle:\n', 'subject: x\ncreated: 2026-01-01\nvoice:\n  humor: some\n'])(
  '%j gives the defaults',
  (text) => expect(readSettings(text)).toEqual({ settings: DEFAULT_SETTINGS, version: null, problems: [] }),
);

test('the version keeps its spelling', () => {
  expect(readSettings('lstack: 1.10').version).toBe('1.10');
});

test.each([
  [
    'schedule:  # week\r\n\tminutes_per_session: "75 min"\r\n',
    { schedule: { minutes_per_session: 75, sessions_per_week: 4 } },
  ],
  ['---\nTitle: 1984\n---\n', { title: '1984' }],
  [
    'scheduling: {ladder_days: "1, 2, 4", Pass-Threshold: 80%}',
    { scheduling: { ladder_days: [1, 2, 4], pass_threshold: 0.8 } },
  ],
  ['scheduling:\n  ladder_days: 2\n  pass_threshold: 0,50', { scheduling: { ladder_days: [2], pass_threshold: 0.5 } }],
  [
    'language: zh-CN\nday_starts_at: 04:00\ngamification: Off',
    { language: 'zh', day_starts_at: 4, gamification: false },
  ],
  ['ignore: drafts/**\nnode_sections: Summary, Cards', { ignore: ['drafts/**'], node_sections: ['Summary', 'Cards'] }],
])('%j is read as meant', (text, settings) => {
  expect(readSettings(text)).toMatchObject({ settings, problems: [] });
});

test.each([
  ['scheduling:\n  ladder_days: []', 2, 'scheduling.ladder_days is []'],
  ['scheduling:\n  ladder_days: [1, -3]', 2, 'ladder_days'],
  ['scheduling:\n  pass_threshold: 67', 2, 'at most 1'],
  ['\nschedule: 45', 2, 'indented'],
  ['day_starts_at: 24', 1, '0 to 23'],
  ['language: xx', 1, 'en, zh'],
  ['title: a\ntitle: b', 2, 'twice'],
  ['title: Sets: intro', 1, 'quotes'],
  ['<<<<<<< HEAD\ntitle: a', 1, 'merge-conflict'],
])('%j is an error with its line, and the defaults stand in', (text, line, words) => {
  expect(readSettings(text)).toMatchObject({
    settings: DEFAULT_SETTINGS,
    problems: [{ level: 'ERROR', rule: 'settings', line, message: expect.stringContaining(words) }],
  });
});

test.each([
  ['shedule:\n  x: 1', 1, 'did you mean schedule?'],
  ['scheduling:\n  ladder_day: [1]', 2, 'did you mean ladder_days?'],
  ['title: T\nminutes_per_session: 30', 2, 'under schedule'],
])('%j is a warning with a way forward', (text, line, words) => {
  expect(readSettings(text).problems).toEqual([
    { level: 'WARN', rule: 'unknown-setting', line, message: expect.stringContaining(words) },
  ]);
});

test('a tab among spaces is named as uneven indentation, with its line', () => {
  const { problems } = readSettings('scheduling:\n  delayed_min_days: 2\n\tpass_threshold: 0.5\n');
  expect(problems).toMatchObject([{ level: 'ERROR', line: 3, message: expect.stringMatching(/spaces or tabs/) }]);
});
