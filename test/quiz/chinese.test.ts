import { expect, test } from 'vitest';
import { tooSoonOf } from '../../src/core/schedule/scoring.ts';
import { tooSoonInChinese } from '../../src/locales/too-soon.ts';
import { readHedges } from '../../src/quiz/marking/hedges.ts';
import { node, vault } from '../vault.ts';
import { choice } from './exam-bank.ts';
import { sit } from './sit.ts';
import { NEW } from './unit-vault.ts';

function speaking(language: string, files: Record<string, string>) {
  const v = vault(files);
  v.write('lstack.yaml', `${v.read('lstack.yaml')}\nlanguage: ${language}\n`);
  return sit(v);
}

test('every reason why a test does not count has Chinese words', () => {
  const never = { last_studied: null, last_tested: null };
  const why = (fields: object, shown = []) =>
    tooSoonInChinese(
      tooSoonOf({ ...never, ...fields }, '2026-03-10', { delayed_min_days: 3 }, { days: shown ?? [], of: 5 }),
    );
  expect([
    why({ last_studied: '2026-03-10' }),
    why({ last_tested: '2026-03-09' }),
    why({ last_studied: '2026-03-12' }),
    why({}, ['2026-03-10', '2026-03-10']),
  ]).toEqual([
    '今天你学过它',
    '2026-03-09 你测验过它，距今不足 3 天',
    '2026-03-12 你学过它，该日期晚于今天',
    '今天你看过它的答案',
  ]);
});

test('a Chinese drill has a Chinese title, and says in Chinese what it skips', async () => {
  const q = speaking('zh', { 'kb/a.md': node('a'), 'kb/b.md': node('b', { last_studied: '2026-03-10' }) });
  const { title, notes } = await q.start('--style', 'drill');
  expect(title).toBe('混合测验');
  expect(notes[0]).toContain('（今天你学过它）');
});

test.each([
  [[], '请指定'],
  [['--style', 'drill'], '今天没有可测验'],
  [['--practice', '--mistakes'], '没有未订正的错题'],
  [['--style', 'unit'], '还没有学过任何分支'],
  [['a', '--style', 'dojo'], '道场不考'],
  [['a', '--style', 'flash'], '没有可出的题'],
  [['--style', 'exam', '--from-chapter', '4'], '第 4 章及以后没有题。有题的章：1。'],
  [['--style', 'exam', '--source-type', 'homework'], '1 道未标注'],
])('starting %j is refused in Chinese', async (args, words) => {
  const files = { 'kb/a.md': node('a', NEW, ''), 'problems/bank/b.json': JSON.stringify([choice('x')]) };
  expect((await speaking('zh', files).refuses('start', '--no-fresh', ...args)).message).toContain(words);
});

test('a bilingual refusal has both languages on its one line', async () => {
  const { message } = await speaking('bilingual', { 'kb/a.md': node('a') }).refuses('start', '--style', 'exam');
  expect(message).toMatch(/^题库测验.* EN: An exam asks bank items only.*$/);
});

test.each([
  ['我觉得是 ｂ', 'ｂ'],
  ['我猜是错的', '错的'],
  ['我觉得是', '是'],
])('the answer in %s is %s', (said, bare) => {
  expect(readHedges(said, '')).toEqual({ sureness: 'low', bare });
});
