import { expect, it } from 'vitest';
import { sit, vaultOf } from './sit.ts';

async function round(q: ReturnType<typeof sit>, name: string, concept: string, answer = 'yes') {
  const started = await q.startFresh('--style', 'dojo', '--code');
  await q.add({
    slot: 1,
    concept,
    type: 'choice',
    question: `Does ${name} wait?`,
    options: ['yes', 'never'],
    answer: 'yes',
  });
  await q.next();
  const { remarks } = await q.answer(answer);
  await q.finish();
  return { ...started, remarks };
}

it('three right answers on a concept master it with no node, however it is spelt', async () => {
  const v = vaultOf({ a: 3 });
  const q = sit(v);
  await round(q, 'one', 'Event loop');
  const { slots } = await round(q, 'two', 'event-loop');
  expect(slots).toMatchObject([{ node: null, brief: expect.stringMatching(/never about syntax.*one of: event-loop/) }]);
  expect((await v.json(['progress'])).concepts_mastered).toEqual([]);
  expect((await round(q, 'three', 'event_loop')).remarks.join()).toContain('masters event-loop');
  expect(await v.json(['progress'])).toMatchObject({ xp: 45, concepts_mastered: ['event-loop'] });
});

it('a miss on code comes back the next day, and a right answer closes it', async () => {
  const v = vaultOf({});
  await round(sit(v), 'one', 'closures', 'never');
  v.setDay('2026-03-11');
  expect(await round(sit(v), 'two', 'closures')).toMatchObject({
    mode: 'spaced_repetition',
    slots: [{ brief: expect.stringContaining('one of: closures') }],
  });
  expect((await v.json(['progress'])).open_mistakes).toEqual([]);
});

it('needs an agent, and the dojo', async () => {
  const q = sit(vaultOf({ a: 3 }));
  expect((await q.refuses('start', '--style', 'dojo', '--code', '--no-fresh')).message).toContain('needs an agent');
  expect((await q.refuses('start', 'a', '--code')).message).toContain('takes no --code');
});
