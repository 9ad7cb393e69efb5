import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { node, type TestVault, vault } from '../vault.ts';

const TYPED = [
  { front: 'What is std::vector?', back: '# of items\n\nand more' },
  { front: 'x==1 or y==2', back: '2*n*n' },
  { front: '- 5 + 3', back: '> 0' },
];

async function written() {
  const v = vault({ 'kb/cpp.md': node('cpp', {}, 'A list?\n?\n- one\n\n==Maps== are in std:\\:map') });
  await v.ok(['add', 'cpp', '--cards', JSON.stringify(TYPED), '--yes']);
  return v;
}
const exported = async (v: TestVault, format = 'csv') => (await v.json(['export', '--format', format])).text;
const sides = async (v: TestVault) => (await v.json(['cards'])).cards.map(({ front, back }) => [front, back]);

describe('a card that is stored with escapes', () => {
  it('reads as typed in a spreadsheet', async () => {
    const rows = parse(await exported(await written()), { bom: true, columns: true });
    expect(rows.map(({ Front, Back }) => [Front, Back])).toEqual([
      ['A list?', "'- one"],
      ['{{c1::Maps}} are in std::map', ''],
      ['What is std::vector?', '# of items\n\nand more'],
      ['x==1 or y==2', '2*n*n'],
      ["'- 5 + 3", '> 0'],
    ]);
  });

  it('is the same card after an import, unless its cell was edited', async () => {
    const [v, other, edited] = [await written(), vault(), vault()];
    const text = await exported(v);
    other.write('cards.csv', text);
    expect((await other.json(['import', 'cards.csv', '--yes'])).skipped).toEqual([]);
    expect(await sides(other)).toEqual(await sides(v));
    edited.write('cards.csv', text.replace('2*n*n', 'twice n squared'));
    await edited.ok(['import', 'cards.csv', '--yes']);
    expect(await sides(edited)).toContainEqual(['x=\\=1 or y=\\=2', 'twice n squared']);
  });

  it("reads as typed in a quiz's text and in the history", async () => {
    const v = vault({ 'kb/cpp.md': node('cpp', {}, 'In std:\\:vector?::2\\*n\\*n') });
    await v.ok(['proctor', 'start', 'cpp', '--practice']);
    expect(await v.ok(['proctor', 'next'])).toContain('In std::vector?');
    expect(await v.ok(['proctor', 'answer', '2*n*n'])).not.toContain('\\');
    expect(await exported(v, 'history')).toContain(',In std::vector?,');
  });
});
