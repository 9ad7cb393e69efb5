import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { cardSource } from '../../src/actions/edit/edit-card.ts';
import { MANY_LAPSES } from '../../src/progress/card-memory.ts';
import { memoriesIn, suspendedIn, totalsIn } from '../progress/standing.ts';
import { BANK, item } from '../quiz/bank-items.ts';
import { reviewer } from '../quiz/reviewer.ts';
import { node, type TestVault, vault } from '../vault.ts';
import { site } from '../web/site.ts';

const withCards = (cards: string, files = {}) => vault({ 'kb/a.md': node('a', {}, cards), ...files });
const idsOf = async (v: TestVault): Promise<string[]> => (await v.json(['show', 'a'])).cards.map(({ id }) => id);

/** Misses every card that a test asks, and drops its result. */
async function missAll(v: TestVault) {
  await v.ok(['proctor', 'start', 'a', '--no-fresh']);
  while (!(await v.json(['proctor', 'next'])).done) await v.ok(['proctor', 'skip']);
  await v.ok(['proctor', 'finish']);
  await v.ok(['discard']);
}

describe('edit', () => {
  it('previews, carries memory, mistake and suspension along, and is taken back by undo', async () => {
    const v = withCards('Q::A');
    await missAll(v);
    const [old] = await idsOf(v);
    await v.ok(['edit', 'a', old, '--suspend', '--yes']);
    const [before, memory] = [v.read('kb/a.md'), memoriesIn(v).get(`a#${old}`)];

    expect(await v.ok(['edit', 'a', old, '--front', 'Other words'])).toContain('- Q::A\n+ Other words::A');
    expect(v.read('kb/a.md')).toBe(before);
    await v.ok(['apply']);
    const question = `a#${(await idsOf(v))[0]}`;
    expect(question).not.toBe(`a#${old}`);
    expect([...memoriesIn(v)]).toEqual([[question, memory]]);
    expect(suspendedIn(v)).toEqual([question]);
    expect(totalsIn(v).cards.get(question)?.mistake).toMatchObject({ misses: 1 });

    await v.ok(['undo']);
    expect(v.read('kb/a.md')).toBe(before);
    expect([...memoriesIn(v).keys()]).toEqual([`a#${old}`]);
  });

  it('keeps the memory of both directions, with a block id or without', async () => {
    const v = withCards('Q:::A\n\nR:::B ^r');
    const r = reviewer(v);
    await r.run((card) => (card === 'Q' ? 'easy' : 'good'));
    await r.on(1).run((card) => (card === 'A' ? 'good' : 'easy'));
    const memories = async () => (await idsOf(v)).map((id) => memoriesIn(v).get(`a#${id}`));
    const [[old], before] = [await idsOf(v), await memories()];
    expect(new Set(before.map((memory) => JSON.stringify(memory))).size).toBe(4);
    await v.ok(['edit', 'a', 'r:r', '--back', 'S', '--yes']);
    await v.ok(['edit', 'a', `${old}:r`, '--back', '-', '--yes'], { input: 'P\n' });
    expect(v.read('kb/a.md')).toContain('P:::A\n\nS:::B ^r');
    expect(await memories()).toEqual(before);
    expect(memoriesIn(v).size).toBe(4);
  });

  it('takes the id by which an open quiz knows an edited card, and counts the answer for it', async () => {
    const v = withCards('Q::A');
    const [old] = await idsOf(v);
    await v.ok(['proctor', 'start', 'a', '--no-fresh']);
    await v.ok(['proctor', 'next']);
    await v.ok(['edit', 'a', old, '--back', 'B', '--yes']);
    await v.ok(['edit', 'a', old, '--back', 'C', '--yes']);
    await v.ok(['proctor', 'skip']);
    expect(cardSource(v.context(), { node: 'a', card: old })).toEqual({
      front: 'Q',
      back: 'C',
      form: 'inline',
      path: 'kb/a.md',
      suspended: false,
    });
    expect([...memoriesIn(v).keys()]).toEqual([`a#${(await idsOf(v))[0]}`]);
  });

  it('suspends and resumes by a proposal that writes only evidence', async () => {
    const v = withCards('Q::A ^q');
    const before = v.read('kb/a.md');
    expect(await v.ok(['edit', 'a', 'q', '--suspend'])).toContain('Suspend "Q".');
    expect(await v.ok(['preview'])).toContain('Suspend "Q".');
    expect(suspendedIn(v)).toEqual([]);
    expect(await v.ok(['apply'])).toContain('Recorded.');
    expect(await v.ok(['edit', 'a', 'q', '--suspend'])).toContain('suspended already');
    await v.ok(['edit', 'a', 'q', '--resume', '--yes']);
    expect(suspendedIn(v)).toEqual([]);
    await v.ok(['undo']);
    expect(suspendedIn(v)).toEqual(['a#q']);
    expect(v.read('kb/a.md')).toBe(before);
  });

  it('suspends a bank item, and says where to change one', async () => {
    const v = withCards('Q::A', { [BANK]: JSON.stringify([item('b1')]) });
    expect((await v.refuses(['edit', 'a', 'b1', '--back', 'x'])).message).toContain(BANK);
    await v.ok(['edit', 'a', `${BANK}#b1`, '--suspend', '--yes']);
    expect(suspendedIn(v)).toEqual([`${BANK}#b1`]);
  });

  it('lifts the hold on a faulty card', async () => {
    const v = withCards('Q::A ^q');
    await v.ok(['proctor', 'start', 'a', '--practice']);
    await v.ok(['proctor', 'next']);
    await v.ok(['proctor', 'void', '--faulty']);
    expect((await v.run(['lint'])).stdout).toContain('[withheld]');
    expect(await v.ok(['edit', 'a', 'q', '--resume'])).toContain('withheld');
    await v.ok(['edit', 'a', 'q', '--back', 'B', '--yes']);
    expect((await v.run(['lint'])).stdout).not.toContain('[withheld]');
  });

  it.each([
    [['q'], 'usage', /--front/],
    [['q', '--delete', '--back', 'x'], 'usage', /--front/],
    [['q', '--front', ''], 'usage', /needs a front/],
    [['nope', '--delete'], 'not_found', /lstack show a/],
  ])('refuses %j', async (args, code, message) => {
    expect(await withCards('Q::A ^q').refuses(['edit', 'a', ...args])).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });
});

describe('a node shows how each card stands', () => {
  it('its due day, its suspension and its hold, to programs, to people and in the page', async () => {
    const v = withCards('Q::key-1 ^q\n\nR::key-2 ^r');
    await missAll(v);
    await v.ok(['edit', 'a', 'q', '--suspend', '--yes']);
    await v.ok(['proctor', 'start', 'a', '--practice']);
    await v.ok(['proctor', 'next']);
    await v.ok(['proctor', 'void', '--faulty']);
    await v.ok(['proctor', 'abandon']);
    await v.ok(['add', 'a', '--cards', 'S::key-3', '--yes']);
    expect((await v.json(['show', 'a'])).cards).toMatchObject([
      { due: '2026-03-11', suspended: true, withheld: false, lapses: 0 },
      { due: '2026-03-11', suspended: false, withheld: true },
      { due: null, suspended: false, withheld: false },
    ]);
    const page = await site(v).text('/node/a');
    expect(page).not.toMatch(/key-\d/);
    expect(v.evidence().filter(({ type }) => type === 'looked')).toEqual([]);
    expect(page).toMatch(/Suspended.*Withheld as faulty/s);
    const text = await v.ok(['show', 'a']);
    expect(text).toMatch(/Suspended\..*edit a q --resume/);
    expect(text).toMatch(/Withheld as faulty\..*edit a r --back/);
  });

  it('and that it keeps lapsing', async () => {
    const v = withCards('Q::A ^q');
    for (let day = 10; day <= 10 + MANY_LAPSES; day++) {
      expect((await v.json(['show', 'a'])).cards[0].keeps_lapsing).toBe(false);
      v.setDay(`2026-03-${day}`);
      await missAll(v);
    }
    expect(await site(v).text('/node/a')).toContain('Forgotten 6 times');
    expect(await v.ok(['show', 'a'])).toMatch(/Forgotten 6 times\..*edit a q --front/);
  });
});

describe('a mistake', () => {
  /** How many are open, by each place that shows or counts them. */
  async function counts(v: TestVault) {
    await v.ok(['build']);
    const shown = [await v.ok(['progress']), v.read('progress/mistakes.md'), await site(v).text('/progress')];
    const practice = JSON.parse((await v.run(['--json', 'proctor', 'start', '--mistakes', '--no-fresh'])).stdout);
    await v.run(['proctor', 'abandon']);
    return [
      (await v.json(['progress'])).open_mistakes.length,
      (await v.json(['show', 'b'])).history.open_mistakes +
        (v.has('kb/a.md') ? (await v.json(['show', 'a'])).history.open_mistakes : 0),
      ...shown.map((text) => Number(text.includes('Ghostly'))),
      practice.total ?? 0,
    ];
  }

  it.each<[string, (v: TestVault) => unknown]>([
    ['deleted', (v) => v.ok(['edit', 'a', 'g', '--delete', '--yes'])],
    ['suspended', (v) => v.ok(['edit', 'a', 'g', '--suspend', '--yes'])],
    ['deleted in an editor', (v) => v.write('kb/a.md', node('a', {}, 'R::B'))],
    ['gone with its node', (v) => fs.rmSync(v.path('kb/a.md'))],
  ])('goes when its card is %s', async (_, remove) => {
    const v = withCards('Ghostly::A ^g', { 'kb/b.md': node('b') });
    await missAll(v);
    expect(await counts(v)).toEqual([1, 1, 1, 1, 1, 1]);
    await remove(v);
    expect(await counts(v)).toEqual([0, 0, 0, 0, 0, 0]);
  });

  it('is listed in the words that its card has today', async () => {
    const v = withCards('Q::A');
    await missAll(v);
    await v.ok(['edit', 'a', (await idsOf(v))[0], '--front', 'Other words', '--yes']);
    expect((await v.json(['progress'])).open_mistakes).toMatchObject([{ prompt: 'Other words' }]);
  });
});
