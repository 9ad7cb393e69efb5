import { expect, test } from 'vitest';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { proseOf, withoutDeckTags } from '../../src/markdown/body/prose.ts';
import { cardsOf } from '../../src/markdown/cards/cards.ts';
import { DEFAULT_CARD_SYNTAX as SYNTAX } from '../../src/markdown/cards/syntax.ts';

const whole = (text: string) => ({ text, bodyStart: 0, layout: DEFAULT_LAYOUT.with({ cards: 'note' }) });
const read = (text: string) => cardsOf(whole(text), SYNTAX);
const asked = (text: string) => read(text).cards.map(({ context, front, back }) => [context, front, back]);

test('cards are asked under their headings and parent items', () => {
  const text =
    '#flashcards #bio\n# Cells\n## Flashcards\nUnit?\n?\nOne\n\n## Parts\n- Nucleus:\n  - Holds::DNA #flashcards/x\n- Wall::stiff\n  - Made of::cellulose\n\nSize::small\n';
  expect(asked(text)).toEqual([
    ['Cells', 'Unit?', 'One'],
    ['Cells › Parts › Nucleus', 'Holds', 'DNA'],
    ['Cells › Parts', 'Wall', 'stiff'],
    ['Cells › Parts › Wall', 'Made of', 'cellulose'],
    ['Cells › Parts', 'Size', 'small'],
  ]);
  expect(read(text).problems).toEqual([]);
});

test('a context that gives the answer away is left out', () => {
  expect(asked('# Cells\n## Ribosomes\nMakes protein:::The ribosome\n').map(([context]) => context)).toEqual([
    'Cells',
    'Cells › Ribosomes',
  ]);
});

test('a card has the id that it has in a Cards section, under any heading', () => {
  const [own] = cardsOf({ text: '## Cards\nQ\n?\nA\n', bodyStart: 0, layout: DEFAULT_LAYOUT }, SYNTAX).cards;
  for (const heading of ['Cards', 'One', 'Two']) expect(read(`## ${heading}\nQ\n?\nA\n`).cards[0]?.id).toBe(own?.id);
});

test('the same card is asked once under each heading', () => {
  const { cards, problems } = read('## Haus\nGender::neuter\n## Kind\nGender::neuter\n\nGender::neuter\n');
  expect(new Set(cards.map(({ id }) => id)).size).toBe(2);
  expect(problems).toMatchObject([{ rule: 'duplicate-card', line: 6 }]);
});

test.each([
  ['I read it [rating:: 5] on the train (mood:: good).', []],
  ['author:: Someone\nshelf:: 3\nup:: [[Books]]\ntags::', []],
  ['source:: a book\nWhy?\n?\nBecause', ['Why?']],
  ['Why [level:: 2]?::Because', ['Why [level:: 2]?']],
  ['dog:: perro\ndate:: fecha\ncat:: gato', ['dog', 'date', 'cat']],
  ['date:: fecha\n<!--SR:!2026-01-01,3,250-->', ['date']],
  ['type::tipo', ['type']],
])('fields are no cards: %j', (text, fronts) => {
  expect(read(text).cards.map(({ front }) => front)).toEqual(fronts);
  expect(read(text).problems).toEqual([]);
});

test('the prose holds no answer', () => {
  const text =
    '# T\r\nWords.\r\n\r\nQ::one\r\n<!--SR:!2026-01-01,3,250-->\r\n\r\nIt is ==two== and ==three==.\r\n\r\n- P::four\r\n  - note\r\n\r\n## Cards\r\nR::five\r\n';
  expect(proseOf(whole(text), SYNTAX)).toBe('# T\nWords.\n\n\nIt is [...] and [...].\n\n- P\n  - note');
});

test('a reader is spared a line of deck tags, and keeps other tags and code', () => {
  const kept = '#biology\n\nTag it #flashcards first.\n\n```\n#flashcards\n```';
  expect(withoutDeckTags(`#flashcards/cells #flashcards\n\n${kept}\n\n#flashcards`, SYNTAX)).toBe(kept);
});
