import { expect, test } from 'vitest';
import { listedCards } from '../listed-cards.ts';
import { node, vault } from '../vault.ts';

const MASKS = ['1 rect left=.1 top=.1 width=.2 height=.2', '2 rect left=.5 top=.1 width=.2 height=.2'];
const card = (masks: string[], id = '') =>
  `Name it.\n![](../assets/a.png)\n\`\`\`masks\n${masks.join('\n')}\n\`\`\`${id}\n`;
const withCards = (cards: string) =>
  vault({ 'assets/a.png': 'png', 'kb/a.md': node('a', { status: 'reviewing', next_review: '2027-01-01' }, cards) });
const dues = (v) => Object.fromEntries(listedCards(v).map(({ id, due }) => [id.at(-1), due]));

async function learnt(id: string) {
  const v = withCards(card(MASKS, id));
  for (const day of ['2026-03-10', '2026-03-11']) {
    v.setDay(day);
    await v.ok(['proctor', 'start', '--style', 'review']);
    expect((await v.json(['proctor', 'next'])).next_step).toContain('in the page');
    await v.ok(['proctor', 'answer', 'x']);
    await v.ok(['proctor', 'grade', 'correct']);
    await v.ok(['proctor', 'finish']);
  }
  const before = dues(v);
  expect(new Set([null, ...Object.values(before)]).size).toBe(3);
  return { v, before };
}

test.each(['', '\n^heart1'])('masks keep their histories when one moves and one is added (id %j)', async (id) => {
  const { v, before } = await learnt(id);
  const edited = v
    .read('kb/a.md')
    .replace(MASKS[0], '3 rect left=.1 top=.6 width=.2 height=.2\n1 rect left=.15 top=.3 width=.25 height=.1');
  v.write('kb/a.md', edited);
  expect(dues(v)).toEqual({ ...before, 3: null });
});

test('an edit of the masks, its undo and a move of the note keep the histories and the picture', async () => {
  const { v, before } = await learnt('');
  const [first] = listedCards(v);
  const front = card([MASKS[0].replace('left=.1', 'left=.3'), MASKS[1]]);
  await v.ok(['edit', 'a', first.id.split('#').at(-1), '--front', front, '--yes']);
  expect(dues(v)).toEqual(before);
  await v.ok(['undo', '--yes']);
  await v.ok(['new', 'top', '--yes']);
  await v.ok(['move', 'a', '--parent', 'top', '--yes']);
  expect(dues(v)).toEqual(before);
  expect(v.read('kb/top/a.md')).toContain('![](../../assets/a.png)');
});

test("a spreadsheet takes masks along, and Anki's text format says that it cannot", async () => {
  const v = withCards(`${card(MASKS)}\nplain::card\n`);
  expect(await v.ok(['export', '--format', 'anki', '--out', 'out.txt'])).toContain('--format apkg');
  expect(v.read('out.txt')).not.toContain('rect');
  await v.ok(['export', '--out', 'out.csv']);
  const other = vault({ 'out.csv': v.read('out.csv') });
  await other.ok(['import', 'out.csv', '--yes']);
  expect(listedCards(other).length).toBe(3);
});

test('deleting one mask keeps the other', async () => {
  const { v, before } = await learnt('');
  const [first] = listedCards(v);
  await v.ok(['edit', 'a', first.id.split('#').at(-1), '--delete', '--yes']);
  expect(dues(v)).toEqual({ 2: before[2] });
});

test('without images, a review leaves masks for the page and says so', async () => {
  const start = ['proctor', 'start', '--style', 'review', '--no-images'];
  const started = await withCards(`${card(MASKS)}\nplain::card\n`).json(start);
  expect(started.total).toBe(1);
  expect(started.notes.join()).toContain('lstack serve');
  expect((await withCards(card(MASKS)).refuses(start)).message).toContain('lstack serve');
});

test.each([
  ['1 rect left=10 top=.1 width=.2 height=.2', 'no usable "left"'],
  ['1 star left=.1 top=.1', 'expected rect, ellipse, polygon or text'],
  ['rect .1 .1', 'a mask cannot be read'],
  ['0 rect left=.1 top=.1 width=.2 height=.2', 'no mask is asked'],
])('lint names what is wrong with %s', async (line, message) => {
  expect((await withCards(card([line])).run(['lint'])).stdout).toContain(message);
});
