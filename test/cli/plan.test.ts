import { expect, it } from 'vitest';
import { NEW, node, vault } from '../vault.ts';
import { site } from '../web/site.ts';

const course = (count: number) =>
  vault(
    Object.fromEntries(
      Array.from({ length: count }, (_, i) => [`kb/n${i}.md`, node(`n${i}`, { ...NEW, prereqs: i > 1 ? ['n0'] : [] })]),
    ),
  );

it('promises what the queue then offers, day by day', async () => {
  const v = course(10);
  await v.ok(['set', '--settings', 'exam_date=2026-03-20', 'schedule.new_cards_per_day=0', '--yes']);
  v.setDay('2026-03-11');
  const { load, exams } = await v.json(['plan']);
  expect(load[0].extra).toBeUndefined();
  for (const planned of load.filter(({ session, day }) => session && day < '2026-03-20')) {
    v.setDay(planned.day);
    const { budget, due, never_tested, frontier } = await v.json(['due']);
    expect(budget).toMatchObject({ reviews: planned.reviews, new: planned.new, waiting: planned.waiting });
    for (const { id } of [...due, ...never_tested].slice(0, budget.reviews)) {
      await v.ok(['record', id, '--result', '4/4', '--yes']);
    }
    for (const { id } of frontier.slice(0, budget.new)) await v.ok(['study', id, '--yes']);
  }
  const unproven = (await v.json(['list'])).nodes.filter(({ status }) => status === 'new' || status === 'learning');
  expect(unproven.length).toBeGreaterThan(0);
  expect(exams[0].not_covered.map(({ id }) => id)).toEqual(unproven.map(({ id }) => id));
});

it('says how to set an exam, shows it behind each door, and says how to remove it', async () => {
  const v = course(3);
  await v.ok(['build']);
  expect(await v.ok(['plan'])).toContain('lstack set --settings exam_date=');
  expect(v.read('kb/today.md')).not.toContain('## Plan');

  await v.ok(['set', 'n2', 'exam_date=2026-03-30', '--yes']);
  for (const text of [await v.ok(['plan']), await v.ok([]), v.read('kb/today.md'), await site(v).text('/')]) {
    expect(text).toContain('Exam on About n2 in 20 days');
  }
  v.setDay('2026-03-29');
  expect(await v.ok(['plan'])).toContain('Tonight');
  v.setDay('2026-03-31');
  expect(await v.ok(['plan'])).toContain('`lstack set n2 exam_date=` removes the date');
  await v.ok(['set', 'n2', 'exam_date=', '--yes']);
  expect((await v.json(['plan'])).exams).toEqual([]);
});

it('shows the path to a goal in the terminal and on its page', async () => {
  const v = course(3);
  expect(await v.ok(['plan', 'n2'])).toMatch(/1\. +n0 .*learn it now\n.*2\. +n2 .*after n0/);
  expect(await site(v).text('/node/n2')).toContain('after About n0');
  expect(await site(v).text('/node/n1')).not.toContain('The path to it');
});
