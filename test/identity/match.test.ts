import { describe, expect, it } from 'vitest';
import { sideOf, stemOf } from '../../src/core/model/card-id.ts';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { textOfCard } from '../../src/identity/card-text.ts';
import { matchCards } from '../../src/identity/match.ts';
import { cardsOf } from '../../src/markdown/cards/cards.ts';
import { DEFAULT_CARD_SYNTAX } from '../../src/markdown/cards/syntax.ts';

type Notes = string | Record<string, string>;

function questionsIn(notes: Notes) {
  return Object.entries(typeof notes === 'string' ? { a: notes } : notes).flatMap(([place, cards]) =>
    cardsOf({ text: `## Cards\n${cards}\n`, bodyStart: 0, layout: DEFAULT_LAYOUT }, DEFAULT_CARD_SYNTAX).cards.map(
      (card) => ({
        text: textOfCard(card),
        place,
        card: `${place}#${stemOf(card.id)}`,
        side: sideOf(card.id),
        names: [stemOf(card.id)],
      }),
    ),
  );
}

const match = (before: Notes, after: Notes) => matchCards(questionsIn(before), questionsIn(after));
/** Each old answer, and the new one that it goes to. */
const answers = (before: Notes, after: Notes) =>
  Object.fromEntries(match(before, after).matches.map((one) => [one.before.text.back, one.after.text.back]));

it('tells the same, the edited, the moved, the new and the gone apart', () => {
  const { matches, gone, added } = match(
    { a: 'Sun::star\n\nWhich tisue carries sugar?::phloem\n\nMoon::satellite\n\nMars::planet' },
    { a: 'Sun::star\n\nWhich tissue carries sugar?::phloem\n\nCeres::dwarf', b: 'Moon::satellite' },
  );
  expect(matches.map(({ after, isEdited, isMoved }) => [after.text.back, isEdited, isMoved]).sort()).toEqual([
    ['phloem', true, false],
    ['satellite', false, true],
    ['star', false, false],
  ]);
  expect([gone, added].map((list) => list.map(({ text }) => text.front))).toEqual([['Mars'], ['Ceres']]);
});

it.each([
  ['Name teh gas::O2', 'Name the gas::O2'],
  ['Sun::planet', 'Sun::a star'],
  ['What carries sugar?::phloem', 'What carries sugar in a plant?::phloem'],
  ['Capital of Peru::Lima', 'Capital city of Peru::Lima'],
  ['Osmosis::Water passing a membrane toward more solute', 'Define it::Water passing a membrane toward more solute'],
  ['Which tisue carries sugar down a stem?::the floem', 'Which tissue carries sugar down a stem?::the floems'],
  ['hoja:::sheet', 'hoja:::leaf'],
  ['Hund::dog', 'der Hund::dog'],
  ['==Lima== is in ==Peru==', '==Lima== lies in ==Peru=='],
  ['The heart has ==four== chambers', 'The heart has ==four chambers=='],
  ['__Ore__ of [tin](Tin%20metal.md)::[cassiterite](c.md)', '**Ore** of [[Tin metal|tin]]::*[[ores/cassiterite]]*'],
  ['hoja:::leaf', 'leaf:::hoja'],
  ['光合作用在那里进行？::叶绿体', '光合作用在哪里进行？::叶绿体'],
  ['==Xylem== carries water, and ==floem== sugar.', '==Xylem== carries water, and ==phloem== sugar.'],
  ['The capital of ==Australia== is ==Sydney==.', 'The capital of ==Australia== is ==Canberra==.'],
  ['Capital of Peru::Lima ^a', 'Where does the government of Peru sit?::On the Rímac ^a'],
])('%j is corrected to %j', (before, after) => {
  expect(match(before, after)).toMatchObject({ gone: [], added: [] });
});

it.each([
  ['Ask a0::secret-a0', 'Ask a1::secret-a1'],
  ['Capital of Austria?::Vienna', 'Capital of Australia?::Canberra'],
  ['Largest planet::Jupiter', 'King of the Roman gods::Jupiter'],
  ['What is the gender of the noun Hund?::der', 'What is the gender of the noun Mann?::der'],
  ['Is 7 a prime number?::yes', 'Is 11 a prime number?::yes'],
  ['Who wrote Hamlet?::Shakespeare', 'Who wrote Macbeth?::Shakespeare'],
  ['2 + 2::4', '2 * 2::4'],
  ['General formula of an alkane?::CnH2n+2', 'General formula of an alkyne?::CnH2n-2'],
  ['What is the derivative of sin x?::cos x', 'What is the derivative of sinh x?::cosh x'],
  ['What is the unit of force?::newton ^a', 'What is the unit of power?::watt ^a'],
  ['nation::Nation', 'notion::Notion'],
  ['What is the capital of Peru?::Lima ^a', 'What is the boiling point of water?::100 °C ^a'],
  ['The ==heart== has four chambers. ^a', 'The heart has ==four== chambers. ^a'],
  ['In Peru they speak ==Spanish==. ^a', 'In Chile they speak ==Spanish==. ^a'],
])('%j is another card than %j', (before, after) => {
  expect(match(before, after).matches).toEqual([]);
});

it('knows a gap under a block id by its words', () => {
  const { matches, added } = match('In mammals the ==heart== beats. ^c', 'In ==mammals== the ==heart== beats. ^c');
  expect(matches.map(({ before, after }) => [before.side, after.side])).toEqual([[':c1', ':c2']]);
  expect(added.map(({ text }) => text.back)).toEqual(['mammals']);
});

it('follows the words, where ids were numbered anew', () => {
  const numbered = (...cards: string[]) => cards.map((card, at) => `Unit of ${card} ^q${at}`).join('\n\n');
  expect(answers(numbered('force::N', 'power::W'), numbered('pressure::Pa', 'force::N', 'power::W'))).toEqual({
    N: 'N',
    W: 'W',
  });
});

describe('in another note', () => {
  it.each([
    ['Which tisue carries sugar?::phloem', 'Which tissue carries sugar?::phloem'],
    ['Capital of Australia::Sydney', 'Capital of Australia::Canberra'],
    ['Which tisue carries sugar?::a tisue of sieve cells', 'Which tissue carries sugar?::a tissue of sieve cells'],
    ['dog::pero', 'dog::perro'],
  ])('%j is moved and corrected to %j', (before, after) => {
    expect(match({ a: before }, { b: after }).matches).toMatchObject([{ isEdited: true, isMoved: true }]);
  });

  it.each([
    ['Function::makes ATP', 'Function::digests waste'],
    ['affect::verb', 'effect::verb'],
    ['Sun::star ^q1', 'Moon::satellite ^q1'],
  ])('%j is not %j', (before, after) => {
    expect(match({ a: before }, { b: after }).matches).toEqual([]);
  });
});

it('a list with the same fronts and other answers is another deck', () => {
  const list = (words: string) =>
    words
      .split(' ')
      .map((word, at) => `How do you say ${['dog', 'cat', 'horse', 'bird'][at]}?::${word}`)
      .join('\n\n');
  expect(
    answers(list('perro gato caballo pájaro'), list('cane gatto cavalla uccello').replace('cavalla', 'destriero')),
  ).toEqual({});
  expect(answers(list('perro gato caballo pájaro'), list('can gato caballo pájaro')).perro).toBe('can');
});

it.each([
  ['Sun::star', 'Sun::stab\n\nSun::stay'],
  ['Capital of Australia::Sydney', 'Capital of Australia::Canberra\n\nCapital of Australia::Perth'],
  [{ a: 'Sun::star' }, { b: 'Sun::star', c: 'Sun::star' }],
])('two cards that fit equally are a doubt: %j', (before, after) => {
  const { matches, doubts } = match(before, after);
  expect(matches).toEqual([]);
  expect(doubts.map(({ candidates }) => candidates.length)).toEqual([2]);
});

it('follows a find-and-replace through both sides of thousands of like cards', () => {
  const table = (word: string) =>
    Array.from(
      { length: 3000 },
      (_, i) => `${word} of ${i % 60} by ${(i / 60) | 0}::the ${word} is ${(i % 60) * ((i / 60) | 0)}`,
    ).join('\n\n');
  const { matches } = match(table('multiple'), table('product'));
  expect(
    matches.filter(({ before, after }) => before.text.front.replace('multiple', 'product') === after.text.front),
  ).toHaveLength(3000);
});
