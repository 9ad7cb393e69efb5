import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import { chanceRight, NO_ANSWERS } from '../../src/core/schedule/accuracy.ts';
import { sit } from '../quiz/sit.ts';
import { deck, NEW, node, TODAY, vault } from '../vault.ts';

const settings = (days: number, sessions = 4, minutes = 45) =>
  `title: T\nexam_date: ${addDays(TODAY, days)}\nschedule: {sessions_per_week: ${sessions}, minutes_per_session: ${minutes}}\n`;
const topics = (count: number, fields: object, name = 'n', cards = 1) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `kb/${name}${n}.md`,
      node(`${name}${n}`, fields, deck(`${name}${n}`, cards)),
    ]),
  );

it("a topic's chance is its accuracy, drawn toward the learner's, and fades by a quarter at most", () => {
  expect(chanceRight(NO_ANSWERS, NO_ANSWERS, 1)).toBeCloseTo(0.6);
  expect(chanceRight({ correct: 10, total: 10 }, { correct: 16, total: 20 }, 0.9)).toBeCloseTo(0.85);
  expect(chanceRight(NO_ANSWERS, NO_ANSWERS, 0)).toBeCloseTo(0.45);
});

describe('readiness', () => {
  async function readinessAfter(marks: string, more = {}) {
    const v = vault({
      'lstack.yaml': settings(30),
      'kb/a.md': node('a', { last_result: null }, deck('a', 10)),
      ...more,
    });
    await sit(v).whole(['a', '--count', '10'], marks);
    return (await v.json(['plan'])).exams[0].readiness;
  }

  it('follows accuracy', async () => {
    expect((await readinessAfter('++++++++++')).expected).toBeGreaterThan(0.85);
    expect((await readinessAfter('+-+-+-+-+-')).expected).toBeLessThan(0.7);
  });

  it('counts an unstudied topic as unknown, by its weight, and sends the learner there', async () => {
    const whole = await readinessAfter('++++++++++');
    const part = await readinessAfter('++++++++++', { 'kb/b.md': node('b', { ...NEW, weight: 3 }) });
    expect(part.expected).toBeCloseTo(whole.expected / 4, 1);
    expect(part).toMatchObject({ unstudied: 1, answers: 10, cards_seen: 10, best_gains: [{ id: 'b' }] });
    expect(part.with_plan.expected).toBeGreaterThan(0.7);
  });
});

describe('the plan', () => {
  it('lists every session up to the exam, with its topics', async () => {
    const { load } = await vault({ 'lstack.yaml': settings(40), ...topics(2, NEW) }).json(['plan']);
    expect(load.at(-1)).toMatchObject({ day: addDays(TODAY, 39), session: true });
    expect(
      load
        .slice(-7)
        .flatMap((day) => day.topics)
        .map(({ id, work }) => `${work} ${id}`)
        .sort(),
    ).toEqual(['test n0', 'test n1']);
  });

  it('fits a learner who passes, and not one who fails, or who has many cards', async () => {
    const fits = async (last_result: string, cards = 1) => {
      const files = { ...topics(6, { last_result }), ...topics(6, NEW, 'new', cards) };
      return (await vault({ 'lstack.yaml': settings(28, 5), ...files }).json(['plan'])).exams[0].fits;
    };
    expect([await fits('4/4'), await fits('1/4')]).toEqual([true, false]);
    const withCards = await vault({ 'lstack.yaml': settings(21), ...topics(1, {}, 'n', 200) }).json(['plan']);
    expect(Math.max(...withCards.load.map(({ cards }) => cards))).toBeGreaterThan(40);
  });

  it('never covers more after idle days', async () => {
    const course = fc.record({
      days: fc.integer({ min: 12, max: 30 }),
      sessions: fc.integer({ min: 2, max: 7 }),
      failed: fc.nat(4),
      fresh: fc.integer({ min: 3, max: 12 }),
    });
    await fc.assert(
      fc.asyncProperty(course, async ({ days, sessions, failed, fresh }) => {
        const files = {
          ...topics(failed, {}),
          ...topics(4, { last_result: '4/4' }, 'p'),
          ...topics(fresh, NEW, 'new'),
        };
        const v = vault({ 'lstack.yaml': settings(days, sessions), ...files });
        const left = [];
        for (let idle = 0; idle < 8; idle++)
          left.push((await v.json(['plan', '--today', addDays(TODAY, idle)])).exams[0].not_covered.length);
        expect(left).toEqual(left.toSorted((a, b) => a - b));
      }),
      { numRuns: 10 },
    );
  });
});

it('a revision sheet has the weakest topic first, its math and its mistakes, and runs nothing', async () => {
  const weak = node('weak', {}, deck('weak', 3)).replace(
    'What weak is.',
    'Area $r^2$ <script>x()</script>\n\n## Terms\n- pith :: the core',
  );
  const v = vault({ 'kb/strong.md': node('strong', { last_result: '9/9' }), 'kb/weak.md': weak });
  await sit(v).whole(['weak', '--count', '3'], '+--');
  const { text } = await v.json(['export', '--format', 'sheet']);
  expect(text).toMatch(/About weak.*<msup>.*the core.*Open mistakes.*key-weak.*About strong/s);
  expect(text).not.toContain('<script');
});
