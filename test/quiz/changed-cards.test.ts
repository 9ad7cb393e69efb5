import { describe, expect, it } from 'vitest';
import { deck, keyOf, node, type TestVault, vault } from '../vault.ts';

const RESTING = { status: 'reviewing', last_result: '3/3', passes_in_a_row: 2, next_review: '2026-03-10' };
const withCards = (cards: string) => vault({ 'kb/a.md': node('a', RESTING, cards), 'kb/b.md': node('b', RESTING, '') });
const swap = (v: TestVault, old: string, next: string, file = 'kb/a.md') =>
  v.write(file, v.read(file).replace(old, next));
const idOf = async (v: TestVault, front: string) =>
  (await v.json(['show', 'a'])).cards.find((card) => card.front === front).id;

/** Turns over the cards that are left, and gives each as "prompt = key". */
async function rest(v: TestVault) {
  const asked = [];
  for (let card = await v.json(['proctor', 'next']); !card.done; card = await v.json(['proctor', 'next'])) {
    asked.push(`${card.prompt} = ${(await v.json(['proctor', 'reveal'])).key}`);
    await v.ok(['proctor', 'grade', 'good']);
  }
  await v.ok(['proctor', 'finish']);
  return asked;
}

describe('an open review asks each card as it is now', () => {
  const CARDS = 'Capital of Peru::Lima\n\nCapital of Australia::Sydney';
  const byEdit =
    (...flags: string[]) =>
    async (v: TestVault) =>
      v.ok(['edit', 'a', await idOf(v, 'Capital of Australia'), ...flags, '--yes']);

  it.each([
    ['edited', byEdit('--back', 'Canberra'), ['Capital of Australia = Canberra']],
    ['edited in an editor', (v) => swap(v, 'Sydney', 'Canberra'), ['Capital of Australia = Canberra']],
    ['deleted', byEdit('--delete'), []],
    ['deleted in an editor', (v) => swap(v, 'Capital of Australia::Sydney', ''), []],
    ['suspended', byEdit('--suspend'), []],
    ['in a renamed node', (v) => v.ok(['move', 'a', '--to', 'c', '--yes']), ['Capital of Australia = Sydney']],
    [
      'moved and corrected',
      (v) => {
        swap(v, 'Capital of Australia::Sydney', '');
        swap(v, '## Cards\n', '## Cards\nCapital of Australia::Canberra', 'kb/b.md');
      },
      ['Capital of Australia = Canberra'],
    ],
  ])('%s', async (_, change, expected) => {
    const v = withCards(CARDS);
    await v.ok(['proctor', 'start', '--style', 'review']);
    await v.ok(['proctor', 'next']);
    await change(v);
    expect(await rest(v)).toEqual(['Capital of Peru = Lima', ...expected]);
    expect((await v.json(['due'])).cards).toMatchObject({ due: 0, new: 0 });
  });

  it('and a miss on a key that is then mended is no lapse', async () => {
    const v = withCards('Capital of Australia::Sydney');
    await v.ok(['proctor', 'start', '--style', 'review']);
    await rest(v);
    v.setDay('2026-03-20');
    for (const step of [['start', '--style', 'review'], ['next'], ['reveal'], ['grade', 'again']])
      await v.ok(['proctor', ...step]);
    await byEdit('--back', 'Canberra')(v);
    expect(await rest(v)).toEqual(['Capital of Australia = Canberra']);
    expect((await v.json(['show', 'a'])).cards).toMatchObject([{ lapses: 0, due: '2026-04-13' }]);
  });

  it('and a missed card that is suspended keeps its miss, and does not come back', async () => {
    const v = withCards('Capital of Australia::Canberra');
    for (const step of [['start', '--style', 'review'], ['next'], ['reveal'], ['grade', 'again']])
      await v.ok(['proctor', ...step]);
    await byEdit('--suspend')(v);
    expect(await rest(v)).toEqual([]);
    expect((await v.json(['show', 'a'])).cards).toMatchObject([{ due: '2026-03-11', suspended: true }]);
  });
});

describe('in a test', () => {
  /** Misses the first question, and answers the others rightly. */
  async function sitMissingOne(v: TestVault, afterTheMiss = () => {}) {
    await v.ok(['proctor', 'start', 'a', '--no-fresh', '--count', '3', '--seed', '1']);
    const { prompt } = await v.json(['proctor', 'next']);
    await v.ok(['proctor', 'skip']);
    afterTheMiss(keyOf(prompt), prompt);
    for (let next = await v.json(['proctor', 'next']); !next.done; next = await v.json(['proctor', 'next'])) {
      await v.ok(['proctor', 'answer', keyOf(next.prompt), '--confidence', '3']);
    }
    return { key: keyOf(prompt), result: (await v.json(['proctor', 'finish'])).nodes[0].result };
  }

  it('a miss on a key that is mended is replaced by another question', async () => {
    const v = withCards(deck('a', 4));
    expect((await sitMissingOne(v, (key) => swap(v, `::${key}`, '::the right key'))).result).toBe('3/3');
    expect((await v.json(['progress'])).open_mistakes).toEqual([]);
  });

  it('also between the preview and the yes', async () => {
    const v = withCards(deck('a', 4));
    const { key, result } = await sitMissingOne(v);
    swap(v, `::${key}`, '::the right key');
    expect([result, (await v.json(['proctor', 'finish'])).nodes[0].result]).toEqual(['2/3', null]);
    expect((await v.json(['due'])).unapplied).toEqual([]);
  });

  it.each([
    ['reworded', (v, _, prompt) => swap(v, prompt, `${prompt}?`)],
    ['formatted', (v, key) => swap(v, `::${key}`, `::**${key}**.`)],
    ['given a remark', (v, key) => swap(v, `::${key}`, `::${key} (think of a lock)`)],
    ['deleted', (v, key, prompt) => swap(v, `${prompt}::${key}`, '')],
  ])('a miss stands if its question is only %s', async (_, change) => {
    const v = withCards(deck('a', 4));
    expect((await sitMissingOne(v, (key, prompt) => change(v, key, prompt))).result).toBe('2/3');
  });
});

it('a review logs the words of a card when it first asks them, and never again', async () => {
  const v = withCards(deck('a', 2));
  const mentions = () => ['key-a-1', 'key-a-2'].map((key) => JSON.stringify(v.evidence()).split(key).length - 1);
  await v.ok(['proctor', 'start', '--style', 'review']);
  await v.ok(['proctor', 'next']);
  expect(mentions()).toEqual([1, 0]);
  await rest(v);
  v.setDay('2026-03-20');
  await v.ok(['proctor', 'start', '--style', 'review']);
  expect(await rest(v)).toHaveLength(2);
  expect(mentions()).toEqual([1, 1]);
});

it('practice moves no card, and its misses are mistakes', async () => {
  const v = withCards(deck('a', 2));
  await v.ok(['proctor', 'start', 'a', '--practice', '--no-fresh']);
  while (!(await v.json(['proctor', 'next'])).done) await v.ok(['proctor', 'skip']);
  await v.ok(['proctor', 'finish']);
  expect((await v.json(['show', 'a'])).cards.map(({ due }) => due)).toEqual([null, null]);
  expect((await v.json(['progress'])).open_mistakes).toHaveLength(2);
  await v.ok(['proctor', 'start', '--style', 'review']);
  await rest(v);
  expect((await v.json(['show', 'a'])).cards.map(({ due }) => due)).toEqual(['2026-03-12', '2026-03-12']);
});
