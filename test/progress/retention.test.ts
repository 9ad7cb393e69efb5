import { expect, it } from 'vitest';
import { missingOnce, RESTING, reviewer } from '../quiz/reviewer.ts';
import { vaultOf } from '../quiz/sit.ts';

it("counts each day's first answers to cards of an earlier day, by deck and by interval", async () => {
  const v = vaultOf({ a: 3, b: 1 }, RESTING);
  const r = reviewer(v);
  await r.run('easy', { seconds: 30 });
  expect((await v.json(['progress'])).reviews).toMatchObject({ answers: 4, retention: null, minutes: 2 });
  await r.on(20).run('easy');
  await r.on(400).run(missingOnce('a-1'));
  expect((await v.json(['progress'])).reviews).toMatchObject({
    answers: 12,
    retention: 7 / 8,
    young: { correct: 4, total: 4 },
    mature: { correct: 3, total: 4 },
    decks: [
      { id: 'a', retention: 5 / 6 },
      { id: 'b', retention: 1 },
    ],
  });
});

it('keeps the answers of a card that was corrected in an editor', async () => {
  const v = vaultOf({ a: 'What is the capitol of France?::Paris' }, RESTING);
  const r = reviewer(v);
  await r.run();
  v.write('kb/a.md', v.read('kb/a.md').replace('capitol', 'capital'));
  await r.on(5).run();
  expect((await v.json(['progress'])).reviews).toMatchObject({ answers: 2, retention: 1 });
});

it('lists a card from its eighth lapse on, and never says that a reviewer has no answers', async () => {
  const v = vaultOf({ a: 1 }, RESTING);
  const r = reviewer(v);
  for (let day = 0; day < 8; day++) await r.on(day).run(missingOnce('a-1'));
  expect((await v.json(['progress'])).reviews.leeches).toEqual([]);
  await r.on(8).run(missingOnce('a-1'));
  expect((await v.json(['progress'])).reviews.leeches).toMatchObject([{ node: 'a', front: 'Question a-1', lapses: 8 }]);
  await v.json(['build']);
  expect(v.read('progress/index.md')).toContain('## Leeches (1)');
  expect(v.read('progress/index.md') + v.read('progress/notebook/index.md')).not.toContain('No answers yet');
});
