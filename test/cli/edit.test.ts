import { describe, expect, it } from 'vitest';
import { cardSource } from '../../src/actions/edit/edit-card.ts';
import { readTotals } from '../../src/vault/evidence/totals.ts';
import { BANK, item } from '../quiz/bank-items.ts';
import { node, type TestVault, vault } from '../vault.ts';

const withCards = (cards: string, files = {}) => vault({ 'kb/a.md': node('a', {}, cards), ...files });
const idsOf = async (v: TestVault): Promise<string[]> => (await v.json(['show', 'a'])).cards.map(({ id }) => id);
const totals = (v: TestVault) => readTotals(v.root).totals;

/** Misses every card that a practice round asks. */
async function missAll(v: TestVault) {
  await v.ok(['proctor', 'start', 'a', '--practice']);
  while (!(await v.json(['proctor', 'next'])).done) await v.ok(['proctor', 'skip']);
  await v.ok(['proctor', 'finish']);
}

describe('edit', () => {
  it('previews, carries memory, mistake and suspension along, and is taken back by undo', async () => {
    const v = withCards('Q::A');
    await missAll(v);
    const [old] = await idsOf(v);
    await v.ok(['edit', 'a', old, '--suspend', '--yes']);
    const [before, memory] = [v.read('kb/a.md'), totals(v).cards.get(`a#${old}`)];

    expect(await v.ok(['edit', 'a', old, '--front', 'Other words'])).toContain('- Q::A\n+ Other words::A');
    expect(v.read('kb/a.md')).toBe(before);
    await v.ok(['apply']);
    const question = `a#${(await idsOf(v))[0]}`;
    expect(question).not.toBe(`a#${old}`);
    expect([...totals(v).cards]).toEqual([[question, memory]]);
    expect([...totals(v).mistakes.keys(), ...totals(v).suspended]).toEqual([question, question]);

    await v.ok(['undo']);
    expect(v.read('kb/a.md')).toBe(before);
    expect([...totals(v).cards.keys()]).toEqual([`a#${old}`]);
  });

  it('renames both directions, and none under a block id', async () => {
    const v = withCards('Q:::A\n\nR:::B ^r');
    const [old] = await idsOf(v);
    await v.ok(['edit', 'a', 'r:r', '--back', 'S', '--yes']);
    await v.ok(['edit', 'a', `${old}:r`, '--back', '-', '--yes'], { input: 'P\n' });
    const [next] = await idsOf(v);
    expect(v.read('kb/a.md')).toContain('P:::A\n\nS:::B ^r');
    expect(v.evidence().map(({ from, to }) => [from, to])).toEqual([
      [`a#${old}`, `a#${next}`],
      [`a#${old}:r`, `a#${next}:r`],
    ]);
  });

  it('takes the id by which an open quiz knows an edited card, and counts the answer for it', async () => {
    const v = withCards('Q::A');
    const [old] = await idsOf(v);
    await v.ok(['proctor', 'start', 'a', '--practice']);
    await v.ok(['proctor', 'next']);
    await v.ok(['edit', 'a', old, '--back', 'B', '--yes']);
    await v.ok(['edit', 'a', old, '--back', 'C', '--yes']);
    await v.ok(['proctor', 'skip']);
    expect(cardSource(v.context(), { node: 'a', card: old })).toEqual({
      front: 'Q',
      back: 'C',
      form: 'inline',
      suspended: false,
    });
    expect([...totals(v).cards.keys()]).toEqual([`a#${(await idsOf(v))[0]}`]);
  });

  it('suspends and resumes by a proposal that writes only evidence', async () => {
    const v = withCards('Q::A ^q');
    const before = v.read('kb/a.md');
    expect(await v.ok(['edit', 'a', 'q', '--suspend'])).toContain('Suspend "Q".');
    expect(await v.ok(['preview'])).toContain('Suspend "Q".');
    expect(totals(v).suspended.size).toBe(0);
    expect(await v.ok(['apply'])).toContain('Recorded.');
    expect(await v.ok(['edit', 'a', 'q', '--suspend'])).toContain('suspended already');
    await v.ok(['edit', 'a', 'q', '--resume', '--yes']);
    expect(totals(v).suspended.size).toBe(0);
    await v.ok(['undo']);
    expect([...totals(v).suspended]).toEqual(['a#q']);
    expect(v.read('kb/a.md')).toBe(before);
  });

  it('suspends a bank item, and says where to change one', async () => {
    const v = withCards('Q::A', { [BANK]: JSON.stringify([item('b1')]) });
    expect((await v.refuses(['edit', 'a', 'b1', '--back', 'x'])).message).toContain(BANK);
    await v.ok(['edit', 'a', `${BANK}#b1`, '--suspend', '--yes']);
    expect([...totals(v).suspended]).toEqual([`${BANK}#b1`]);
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
