import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exportWith } from '../../src/actions/exchange/export.ts';
import { EXPORT_TO_DISK } from '../../src/disk/export-file.ts';
import { ankiHtml } from '../../src/export/formats/anki-html.ts';
import { cardsOf } from '../../src/markdown/cards/cards.ts';
import { openBanks } from '../../src/vault/read/banks.ts';
import { openVault } from '../../src/vault/read/open.ts';
import { node, type TestVault, vault } from '../vault.ts';

const WORDS = [
  ...[
    'word',
    '漢字',
    'é😀',
    '007',
    '1/2',
    '=SUM(A1)',
    '+1',
    '-x',
    '@a',
    "'=b",
    '"',
    '"said"',
    "it's",
    'a,b',
    'a;b',
    '|',
  ],
  ...['$5', '$x^{y^{2}}$', '$a<b$', '`$a$`', '`a::b`', '`a == b`', '<', 'List<T>', 'a & b', '**bold**', '}}', '#tag'],
];
const line = (...more: string[]) =>
  fc.array(fc.constantFrom(...WORDS, ...more), { minLength: 1, maxLength: 4 }).map((words) => words.join(' '));
const lines = fc.array(line('a == b'), { minLength: 1, maxLength: 3 }).map((some) => some.join('\n'));
const back = fc.oneof(
  lines,
  lines.map((text) => `${text}\n\`\`\`\nstd::cout == "$a$";\n\n\t<b>\n\`\`\``),
);
const blank = fc.tuple(line('a::b'), fc.constantFrom('', ';;hint')).map(([answer, hint]) => `==${answer}${hint}==`);
const card = fc.oneof(
  fc.tuple(line(), fc.constantFrom(' :: ', ' ::: '), line('a::b')).map((parts) => parts.join('')),
  fc.tuple(lines, fc.constantFrom('?', '??'), back).map((parts) => parts.join('\n')),
  fc.tuple(lines, blank, line(), blank).map((parts) => parts.join(' ')),
);
const deck = fc.array(card, { minLength: 1, maxLength: 8 }).map((cards) => ['Q::A', ...cards].join('\n\n'));

/** Every question with its answer, whether it is kept as a card or in a bank. */
function questionsOf(v: TestVault, spelt: (markdown: string) => string) {
  const { store, tree, cardSyntax } = openVault(v.context());
  const cards = tree.nodes.flatMap((one) => cardsOf(one, cardSyntax).cards);
  const items = openBanks(store, tree).questions.map(({ prompt, answer }) => ({ front: prompt, back: answer ?? '' }));
  // A space at the inner edge of a blank comes back at its outer edge.
  const asked = (front: string) => spelt(front.replace(/ ?(\[(?:\.{3}|hint)\]) ?/g, ' $1 ').trim());
  return [...new Set([...cards, ...items].map(({ front, back }) => `${asked(front)} → ${spelt(back)}`))].sort();
}

describe('export followed by import', () => {
  it.each([
    ['csv', 'cards.csv', (markdown: string) => markdown],
    // HTML does not say whether `<` was written `\<`, so these are compared as they are shown.
    ['anki', 'cards.txt', (markdown: string) => ankiHtml(markdown, (name) => name)],
  ])('gives the same cards through %s', { timeout: 120_000 }, async (format, name, spelt) => {
    const sameCards = fc.asyncProperty(deck, async (cards) => {
      const [from, to] = [vault({ 'kb/a.md': node('a', {}, cards) }), vault()];
      await exportWith(EXPORT_TO_DISK)(from.context(), { format, out: name });
      await to.ok(['import', from.path(name), '--yes']);
      expect(questionsOf(to, spelt)).toEqual(questionsOf(from, spelt));
    });
    await fc.assert(sameCards, { numRuns: 20 });
  });
});
