import fc from 'fast-check';
import { expect, test } from 'vitest';
import { start } from '../../src/actions/proctor/start.ts';
import { addDays } from '../../src/core/model/day.ts';
import { RESTING, reviewer } from '../quiz/reviewer.ts';
import { nodeAsked, sit } from '../quiz/sit.ts';
import { deck, NEW, node, type TestVault, TODAY, vault } from '../vault.ts';
import { site } from '../web/site.ts';
import { RIGHT, sit as sitInTerminal } from './terminal-script.ts';

const STATES = {
  due: {},
  new: NEW,
  untested: { ...NEW, status: 'learning', last_studied: '2026-03-05' },
  'studied today': { last_studied: TODAY },
  resting: RESTING,
};

/** Cards that the Obsidian plugin has scheduled, so many days from today. */
const scheduled = (name: string, count: number, days: number) =>
  Array.from(
    { length: count },
    (_, i) => `Question ${name}-${i}::key-${name}-${i}\n<!--SR:!${addDays(TODAY, days)},30,250-->`,
  );

function course({
  topics = [],
  onTime = 0,
  overdue = 0,
  fresh = 0,
  minutes = 45,
  sessions = 4,
  exam = null,
  more = '',
}) {
  const cards = [...scheduled('ontime', onTime, 0), ...scheduled('late', overdue, -5), deck('unseen', fresh)];
  const schedule = `schedule:\n  minutes_per_session: ${minutes}\n  sessions_per_week: ${sessions}\n`;
  return vault({
    'lstack.yaml': `${schedule}${exam === null ? '' : `exam_date: ${addDays(TODAY, exam)}\n`}${more}`,
    'kb/words.md': node('words', RESTING, cards.join('\n\n')),
    ...Object.fromEntries(
      topics.map(([state, count], i) => [`kb/t${i}.md`, node(`t${i}`, STATES[state], deck(`t${i}`, count))]),
    ),
  });
}

const many = (count: number, state: string, cards = 2) => Array.from({ length: count }, () => [state, cards]);
const dayOf = async (v: TestVault) => (await v.json(['due'])).day;
const sectionOf = (day, kind: string) => day.sections.find((section) => section.kind === kind);

/** The total, and the count and minutes of each section, as a reader finds them. */
function figuresIn(text: string) {
  const rows = text.split('\n').filter((line) => /\d min\b/.test(line));
  const numberIn = (line: string, pattern: RegExp) => Number(pattern.exec(line)?.[1] ?? 0);
  return {
    minutes: numberIn(text, /About (\d+) (?:of your|minute)/),
    sections: rows.map((row) => [numberIn(row, /(\d+) (?:topic|card|new)/), numberIn(row, /(\d+) min\b/)]),
  };
}

async function expectOneAccount(v: TestVault) {
  const { day, budget, cards } = await v.json(['due']);
  const figures = { minutes: day.minutes, sections: day.sections.map(({ count, minutes }) => [count, minutes]) };
  expect(day.sections.reduce((sum, { minutes }) => sum + minutes, 0)).toBe(day.minutes);
  expect((await v.json(['briefing'])).queue.day).toEqual(day);
  const page = /<section class="card today-day".*?<\/section>/s.exec(await site(v).text('/'))[0];
  const texts = [
    await v.ok([]),
    await v.ok(['due']),
    v.read('kb/today.md').split('\n## ')[0],
    page.replaceAll('<li', '\n<li').replace(/<[^>]*>/g, ' '),
    day.summary[0].replace(/[:;]/g, '\n'),
  ];
  for (const text of texts) expect(figuresIn(text), text).toEqual(figures);
  expect((await v.json(['plan'])).load[0]).toMatchObject({
    minutes: day.minutes,
    reviews: budget.reviews,
    new: budget.new,
    cards: cards.due - cards.waiting + cards.new,
    waiting: day.waiting.tests,
  });
  return day;
}

test('every door shows the same account, before and after each quiz, and the quizzes ask just that', async () => {
  const anyCourse = fc.record({
    topics: fc.array(fc.tuple(fc.constantFrom(...Object.keys(STATES)), fc.constantFrom(0, 2, 2)), {
      maxLength: 9,
      size: 'max',
    }),
    onTime: fc.nat(12),
    overdue: fc.constantFrom(0, 5, 200),
    fresh: fc.nat(25),
    minutes: fc.constantFrom(3, 12, 25, 45),
    sessions: fc.constantFrom(2, 4, 7, 14),
    exam: fc.option(fc.integer({ min: 1, max: 12 }), { freq: 2 }),
  });
  await fc.assert(
    fc.asyncProperty(anyCourse, async (drawn) => {
      const v = course(drawn);
      let day = await expectOneAccount(v);
      const tests = sectionOf(day, 'tests');
      if (tests) {
        const q = sit(v);
        const asked = await q.play('+'.repeat((await q.start('--style', 'drill')).total));
        expect(new Set(asked.map(nodeAsked))).toEqual(new Set(tests.topics.map(({ id }) => id)));
        await q.finish('--yes');
        day = await expectOneAccount(v);
        expect(day.done.tests).toBe(tests.count);
      }
      const cards = sectionOf(day, 'cards');
      if (!cards) return;
      const r = reviewer(v);
      expect(r.start()).toMatchObject({ total: cards.count, cards: { due: cards.due, new: cards.new } });
      for (let card = 0; card < Math.min(cards.count, 7); card++) await r.card();
      r.finish();
      expect(sectionOf(await expectOneAccount(v), 'cards')?.count ?? 0).toBe(Math.max(0, cards.count - 7));
    }),
    { seed: 1, numRuns: 15 },
  );
}, 60_000);

test('after a break tests and cards share the minutes, and once they are done the rest waits', async () => {
  const v = course({ topics: many(4, 'due'), overdue: 100, fresh: 9, minutes: 21 });
  expect((await dayOf(v)).summary).toEqual([
    'About 21 minutes today: 1 topic test, 10 min; 66 cards to review, 11 min.',
    'That leaves 3 topic tests and 34 due cards for another day.',
    'New cards wait until you have caught up.',
  ]);
  await sit(v).whole(['--style', 'drill'], '++');
  // The time is spent, whether or not the result is written.
  expect(await dayOf(v)).toMatchObject({ minutes: 11, next: { action: 'review' }, waiting: { tests: 3 } });
  const r = reviewer(v);
  await r.run();
  expect(await dayOf(v)).toMatchObject({ next: null, extra: { action: 'drill' }, done: { minutes: 21 } });
  expect(r.start()).toMatchObject({ total: 49, notes: expect.arrayContaining([expect.stringContaining('beyond')]) });
});

test('a topic with no cards holds up no other test, and an agent is given it too', async () => {
  const v = course({ topics: [['due', 0], ...many(2, 'due')], more: '  new_cards_per_day: 0\n' });
  expect((await dayOf(v)).sections).toMatchObject([
    { kind: 'tests', topics: [{ id: 't1' }, { id: 't2' }] },
    { kind: 'agent_tests', step: { action: 'add_cards', id: 't0' } },
  ]);
  const { slots } = start(v.context(), { style: 'drill' });
  expect(new Set(slots.map((slot) => slot.node))).toEqual(new Set(['t0', 't1', 't2']));
});

test('an imported deck is counted as cards, and not as a topic to learn, even for an exam', async () => {
  const v = vault({ 'kb/a.md': node('a', { ...NEW, imported_from: ['Verbs'] }, deck('a', 30)) });
  expect(await dayOf(v)).toMatchObject({ minutes: 4, sections: [{ kind: 'cards' }], notes: [] });
  await v.ok(['set', 'a', 'exam_date=2026-04-10', '--yes']);
  expect((await dayOf(v)).minutes).toBe(4);
});

test('on a day off the plan shows the session that Today offers, and its verdict does not count on it', async () => {
  const { load, exams } = await course({ topics: many(3, 'new'), exam: 3, sessions: 1 }).json(['plan']);
  expect(load[0]).toMatchObject({ session: true, extra: true });
  expect(load[0].new).toBeGreaterThan(0);
  expect(exams[0]).toMatchObject({ sessions_left: 1, fits: false });
});

test('a quiz closes in the language of the vault', async () => {
  const v = course({ topics: many(2, 'due', 1), onTime: 3, more: 'language: zh\n' });
  const { screen } = await sitInTerminal(v, { node: 't0' }, RIGHT, 'y');
  expect(screen).toContain('今天还要：测验 1 个主题、复习 4 张卡片（1 张新卡），约 11 分钟。');
});
