import { expect, test } from 'vitest';
import { keysShown } from '../../src/progress/keys-shown.ts';
import { readHistory } from '../../src/vault/evidence/history.ts';
import { readTotals } from '../../src/vault/evidence/totals.ts';
import { deck, NEW, node, type TestVault, TODAY, vault } from '../vault.ts';
import { site } from '../web/site.ts';

const fiveCards = () => vault({ 'kb/a.md': node('a', NEW, deck('a', 5)) });
const looksIn = (v: TestVault) => v.evidence().filter(({ type }) => type === 'looked');
const questionsIn = (page: string) => [...page.matchAll(/data-question="([^"]+)"/g)].map(([, id]) => id);
async function passCounts(v: TestVault) {
  await v.ok(['record', 'a', '--result', '5/5', '--yes']);
  return v.evidence().findLast(({ type }) => type === 'applied').delayed;
}

test('show costs the test of that day, says so, and is no study', async () => {
  const v = fiveCards();
  expect(await v.ok(['show', 'a'])).toContain('a test today will not count');
  expect(readHistory(v.store).looks).toMatchObject([{ node: 'a', keys: 5, day: TODAY, at: expect.any(String) }]);
  expect(readTotals(v.store).totals.days.size).toBe(0);
  expect(await passCounts(v)).toBe(false);
});

test('a test on the day after a look counts', async () => {
  const v = fiveCards();
  await v.ok(['show', 'a']);
  v.setDay('2026-03-11');
  expect(await passCounts(v)).toBe(true);
});

test('JSON, a node without its cards, and pages that are only opened record nothing', async () => {
  const v = fiveCards();
  await v.json(['show', 'a']);
  expect(await v.ok(['show', 'a', '--no-cards'])).not.toContain('will not count');
  expect(await site(v).text('/node/a')).toContain('a test of it today will not count');
  expect(v.evidence()).toEqual([]);
});

test('a look is written once a day, and again after a quiz has begun', async () => {
  const v = fiveCards();
  const countAfterTwoShows = async () => {
    await v.ok(['show', 'a']);
    await v.ok(['show', 'a']);
    return looksIn(v).length;
  };
  expect(await countAfterTwoShows()).toBe(1);
  await v.ok(['proctor', 'start', 'a']);
  expect(await countAfterTwoShows()).toBe(2);
  v.setDay('2026-03-11');
  expect(await countAfterTwoShows()).toBe(3);
});

test('on the page, each answer counts once, and two are enough', async () => {
  const v = fiveCards();
  const web = site(v);
  const questions = questionsIn(await web.text('/node/a'));
  for (const question of [questions[0], questions[0]]) await web.post('/api/reveal', { node: 'a', question });
  expect(keysShown(readTotals(v.store).totals, 'a', TODAY)).toEqual([TODAY]);
  for (const question of questions) await web.post('/api/reveal', { node: 'a', question });
  expect(looksIn(v)).toHaveLength(2);
  expect(await passCounts(v)).toBe(false);
});

test('definitions that a quiz would ask stay out of the pages until they are asked for', async () => {
  const v = vault({ 'kb/a.md': '## Terms\n- sift :: move a key down\n' });
  const web = site(v);
  for (const address of ['/node/a', '/glossary']) expect(await web.text(address)).not.toContain('move a key');
  const [question] = questionsIn(await web.text('/glossary'));
  expect(await (await web.post('/api/reveal', { node: 'a', question })).text()).toContain('move a key down');
  expect(looksIn(v)).toMatchObject([{ node: 'a', keys: 1, question }]);
});

test('a vault that cannot be written to still shows its answers', async () => {
  const v = fiveCards();
  v.write('.lstack/state', 'a file where the folder of the lock should be');
  expect(await v.ok(['show', 'a'])).toContain('key-a-1');
  expect(v.evidence()).toEqual([]);
});
