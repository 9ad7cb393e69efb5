import { describe, expect, it } from 'vitest';
import { deck, node, type TestVault, vault } from '../vault.ts';
import { adopted } from './layouts.ts';

const copiesIn = async (v: TestVault) =>
  JSON.parse((await v.run(['lint', '--json'])).stdout)
    .findings.filter(({ rule }) => rule === 'conflict-copy')
    .map(({ path }) => path);

describe('a bank', () => {
  const item = (id: number, question: string, answer: unknown, type = 'fill_blank') => ({
    id,
    node: 'a',
    type,
    question,
    answer,
  });
  const CAPITAL = item(1, 'Capital of Australia?', 'Canberra');
  const withBanks = (ours: object[], name: string, theirs: object[]) =>
    vault({
      'kb/a.md': node('a'),
      'problems/bank/b.json': JSON.stringify(ours),
      [`problems/bank/${name}.json`]: JSON.stringify(theirs),
    });

  it.each([
    'b (conflicted copy)',
    "b (Anna's conflicted copy 2026-03-09)",
    'b (Conflicted copy phone 202603091815)',
    'b (Copie en conflit de Anna 2026-03-09)',
    'b (Case Conflict)',
    'b.sync-conflict-20260309-181500-ABCDEFG',
    'b_conflict-20260309-181500',
    'b [conflicted]',
    'b 2',
    'b(1)',
    'b (1)',
    'b-DESKTOP-4F2K',
    'b-DESKTOP-4F2K-2',
    'b-Anna’s MacBook Air',
  ])('with an old key in %s is named, and not asked', async (name) => {
    const v = withBanks([CAPITAL], name, [{ ...CAPITAL, answer: 'Sydney' }]);
    expect((await v.json(['show', 'a'])).bank).toMatchObject([{ answer: 'Canberra' }]);
    expect(await copiesIn(v)).toEqual([`problems/bank/${name}.json`]);
  });

  it('is a copy also when half of its items were rewritten', async () => {
    const [ours, theirs] = [item(2, 'Capital of Peru?', 'Lima'), item(2, 'Capital of Chile?', 'Santiago')];
    expect(await copiesIn(withBanks([CAPITAL, ours], 'b 2', [CAPITAL, theirs]))).toHaveLength(1);
  });

  it('is a copy also when its question was mended', async () => {
    expect(await copiesIn(withBanks([CAPITAL], 'b 2', [{ ...CAPITAL, question: 'Captial?' }]))).toHaveLength(1);
  });

  it.each([
    ['other questions under the same ids', [CAPITAL], [item(1, 'Capital of Peru?', 'Lima')]],
    ['the same truths', [item(1, 'Ice floats.', true, 'true_false')], [item(1, 'Oil floats.', true, 'true_false')]],
  ])('with a number in its name and %s is a bank of its own', async (_, ours, theirs) => {
    const v = withBanks(ours, 'b 2', theirs);
    expect((await v.json(['show', 'a'])).bank).toHaveLength(2);
    expect(await copiesIn(v)).toEqual([]);
  });
});

describe('an adopted note', () => {
  const note = (cards: string) => `#flashcards\n\nWrite the summary of the lecture here.\n\n${cards}\n`;
  const CELLS = note(deck('c', 4));
  const pathsOf = async (v: TestVault) => (await v.json(['list'])).nodes.map(({ path }) => path);

  it.each([
    ['another answer', 'Cells 2', CELLS, CELLS.replace('key-c-1', 'mended')],
    ['more cards', 'Cells 2', CELLS, `${CELLS}\n${deck('d', 6)}\n`],
    ['fewer cards', 'Cells 3', note(deck('c', 30)), CELLS],
    ['a result', 'Cells(1)', CELLS, `---\nlstack_status: reviewing\n---\n${CELLS}`],
    ['other line ends', 'Cells-LAPTOP-4F2K', CELLS, CELLS.replaceAll('\n', '\r\n')],
    ['another answer to its only card', 'Cells 2', note('Powerhouse?::nucleus'), note('Powerhouse?::mitochondrion')],
  ])('with %s is a copy as %s', async (_, name, original, copy) => {
    const v = adopted({ 'Cells.md': original, [`${name}.md`]: copy });
    expect(await pathsOf(v)).toEqual(['Cells.md']);
    expect(await copiesIn(v)).toEqual([`${name}.md`]);
  });

  it.each([
    ['cards of its own', 'Cells 2', note(deck('d', 4))],
    ['one card repeated', 'Cells 2', note(`${deck('c', 1)}\n\n${deck('d', 3)}`)],
    ['other answers to all the questions', 'Cells 2', CELLS.replaceAll('key-', 'clé-')],
    ['no card yet', 'Cells 2', note('')],
    ['a choice of the cards', 'Cells-Hard', note(deck('c', 2))],
  ])('with %s stays a note as %s', async (_, name, text) => {
    const v = adopted({ 'Cells.md': CELLS, [`${name}.md`]: text });
    expect(await pathsOf(v)).toHaveLength(2);
    expect(await copiesIn(v)).toEqual([]);
  });
});
