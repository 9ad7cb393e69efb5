import { describe, expect, it } from 'vitest';
import type { Source } from '../../src/import/format.ts';
import { flash } from '../../src/import/formats/flash/flash.ts';
import { DEFAULT_CARD_SYNTAX } from '../../src/markdown/cards/syntax.ts';
import { fileSource, folderSource } from './source.ts';

const read = async (source: Source) => flash.read(source, { syntax: DEFAULT_CARD_SYNTAX, progress: () => {} });

async function deck(...cards: string[]) {
  const { topics, skipped } = await read(fileSource('d.fc', `@deck D\n---\n${cards.join('\n---\n')}\n---\n`));
  return { cards: topics[0]?.cards, items: topics[0]?.items.map(({ item }) => item), skipped };
}

describe('flash decks', () => {
  it('makes cards of plain, reversible, cloze and code questions', async () => {
    const { cards } = await deck(
      'Q: Why?\nA: One\n\n   Two\nNote: three\ntags: a, b',
      'Q: dog\nA: Hund\nreversible: true',
      'Q: {{Bees}} make {{honey}}.\nhint: insects',
      'Q: Output?\n   if x:\n     f({{}})\nA: 3\ntype: code-output',
      'Q: What is `{{ x }}`?\nA: A slot',
    );
    expect(cards).toMatchObject([
      { form: 'one-way', back: 'One\n\nTwo\nNote: three', tags: ['a', 'b'] },
      { form: 'two-way' },
      { pieces: [{ number: 1, answer: 'Bees', hint: 'insects' }, ' make ', { number: 1, answer: 'honey' }, '.'] },
      { front: 'Output?\n```\nif x:\n  f({{}})\n```' },
      { form: 'one-way', back: 'A slot' },
    ]);
  });

  it('makes bank items of what a card cannot hold', async () => {
    const { items } = await deck(
      'Q: Pick\nA: b\ntype: mcq\nchoices: 1,5 | 2,5',
      'Q: Sure?\nA: False\ntype: true-false',
      'Q: dog\nA: Hund\nhint: H\nsource: Unit 1\ndifficulty: 2\nreversible: true',
      'Q: Bees make {{honey}}.\ndifficulty: 1',
    );
    expect(items).toEqual([
      { type: 'choice', question: 'Pick', answer: 'b', options: ['1,5', '2,5'] },
      { type: 'true_false', question: 'Sure?', answer: 'False' },
      { type: 'subjective', question: 'dog', answer: 'Hund', hint: 'H', source_file: 'Unit 1', difficulty: 2 },
      { type: 'subjective', question: 'Hund', answer: 'dog', source_file: 'Unit 1', difficulty: 2 },
      { type: 'fill_blank', question: 'Bees make ____.', answer: 'honey', difficulty: 1 },
    ]);
  });

  it('lists broken cards and unknown fields by line', async () => {
    const { skipped, cards } = await deck('Q: a', 'Q: b\nA: z\ntype: mcq\nchoices: x, y', 'Q: c\nA: d\ncolour: red');
    expect(skipped.map(({ where }) => where).sort()).toEqual(['d.fc, line 12', 'd.fc, line 3', 'd.fc, line 5']);
    expect(cards).toHaveLength(1);
  });

  it('reads a BOM, CRLF and UTF-16 alike', async () => {
    const text = '@deck Größe\n@tags a b\n---\nQ: é\n   x\nA: ü\n';
    const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const plain = await read(fileSource('d.fc', text));
    expect(plain).toMatchObject({ title: 'Größe', topics: [{ properties: { tags: ['a-b'] } }] });
    expect(await read(fileSource('d.fc', windows))).toEqual(plain);
    expect(await read(fileSource('d.fc', Buffer.from(windows, 'utf16le')))).toEqual(plain);
  });

  it('reads a folder of decks, and lists their schedules as left out', async () => {
    const source = folderSource('decks', { 'a/x.fc': 'Q: a\nA: b', 'a/x.fc.state': '{}', 'README.md': '' });
    const { topics, skipped } = await read(source);
    expect(flash.recognises(source)).toBe(true);
    expect(topics.map(({ path }) => path)).toEqual([['a', 'x']]);
    expect(skipped).toContainEqual({ where: 'a/x.fc.state', why: expect.stringContaining('schedules') });
  });

  it('refuses a file without cards', async () => {
    await expect(read(fileSource('d.fc', 'Hello'))).rejects.toThrow('holds no flash cards');
  });
});
