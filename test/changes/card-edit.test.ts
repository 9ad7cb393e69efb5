import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { deleteCard, editCard, sourceOf } from '../../src/changes/node/card-edit.ts';
import { readCardNote } from '../../src/changes/node/card-note.ts';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { DEFAULT_CARD_SYNTAX } from '../../src/markdown/cards/syntax.ts';
import { cardQuestion } from '../../src/quiz/questions/card-question.ts';
import { wordingIdOf } from '../../src/quiz/questions/wording.ts';

type Change = { front?: string; back?: string } | 'delete';
type Case = [name: string, before: string, card: number, change: Change, after: string];

const SR = '<!--SR:!2026-03-12,3,250-->';
const MARKED = { ...DEFAULT_CARD_SYNTAX, endMarker: '+++' };
const wrapped = (cards: string, eol = '\n') => `## Cards\n${cards}\n\n## Aha\n- so\n`.replaceAll('\n', eol);
const noteOf = (text: string, syntax = DEFAULT_CARD_SYNTAX) =>
  readCardNote({ path: 'a.md', text, bodyStart: 0, layout: DEFAULT_LAYOUT }, syntax);

function changed(text: string, at: number, change: Change, syntax = DEFAULT_CARD_SYNTAX) {
  const note = noteOf(text, syntax);
  return change === 'delete' ? deleteCard('a', note, note.cards[at]) : editCard('a', note, note.cards[at], change);
}

const CASES: Case[] = [
  ['one line', 'Q::A\n\nR::B', 0, { back: 'C' }, 'Q::C\n\nR::B'],
  ['spaces at the separator', 'Q  ::  A', 0, { front: 'P', back: 'C' }, 'P  ::  C'],
  ['the reverse direction', 'Q:::A', 1, { front: 'C' }, 'Q:::C'],
  ['a task with an id', `- [ ] Q::A ^x1\n${SR}\n- R::B`, 0, { back: 'C d' }, `- [ ] Q::C d ^x1\n${SR}\n- R::B`],
  ['a schedule on the line', `Q::A ${SR}`, 0, { back: 'A too' }, `Q::A too ${SR}`],
  [
    'a schedule in a callout',
    `Q::A\n> [!sr|card-metadata]\n> ${SR}`,
    0,
    { back: 'B' },
    `Q::B\n> [!sr|card-metadata]\n> ${SR}`,
  ],
  ['a callout', '> [!tip]\n> Q::A\n> R::B', 1, { front: 'S' }, '> [!tip]\n> Q::A\n> S::B'],
  ['a deck tag', '#flashcards/x flash::A', 0, { front: 'card' }, '#flashcards/x card::A'],
  ['a comment inside', 'one <!-- two --> two::A', 0, { front: 'uno dos' }, 'uno <!-- two --> dos::A'],
  ['a hidden card', '%% Q::A %%', 0, { back: 'C' }, '%% Q::C %%'],
  ['a colon at the separator', 'Q::A', 0, { front: 'Q:' }, 'Q: :: A'],
  ['an emoji', 'Q 😀::A', 0, { front: 'Q 😁' }, 'Q 😁::A'],
  ['one line that grows', `Q:::A ^x\n${SR}`, 0, { back: 'A\nB' }, `Q\n??\nA\nB ^x\n${SR}`],
  ['an item that grows', '- P::Z\n- Q::A\n- R::B', 1, { back: 'A\nC' }, '- P::Z\n\nQ\n?\nA\nC\n\n- R::B'],
  ['a fence before an id', 'Q::A ^x', 0, { back: '```\na\n\nb\n```' }, 'Q\n?\n```\na\n\nb\n```\n ^x'],
  ['several lines', `Q\nq\n?\nA\na\n${SR}`, 0, { front: 'Q', back: 'A\nb\na' }, `Q\n?\nA\nb\na\n${SR}`],
  ['indented lines', '- Q\n  ?\n  A\n  B', 0, { back: 'A\nC\nB' }, '- Q\n  ?\n  A\n  C\n  B'],
  ['a hard break', 'Q\n?\nA  \nB', 0, { back: 'A  \nC' }, 'Q\n?\nA  \nC'],
  ['code', 'Q\n?\n```\n<!-- a -->\nx\n```', 0, { back: '```\n<!-- b -->\nx\n```' }, 'Q\n?\n```\n<!-- b -->\nx\n```'],
  ['a gap', `A ==b== c ==d;;hint==.\n${SR}`, 1, { back: 'e' }, `A ==b== c ==e;;hint==.\n${SR}`],
  ['a gap that repeats its number', '==1;;1== and ==2;;2==', 0, { back: '3' }, '==1;;3== and ==2;;2=='],
  ['gaps asked together', '==1;;a== ==2;;b== ==1;;c==', 0, { back: 'x, y' }, '==1;;x== ==2;;b== ==1;;y=='],
  ['a cloze with a quote', 'A ==b==.\n\n> Why.', 0, { front: 'The ==b==!' }, 'The ==b==!\n\n> Why.'],
  ['both sides of a cloze', 'A ==b==.', 0, { front: '==The== ==b==.', back: 'c' }, '==The== ==c==.'],
  ['a cloze in a callout', '> [!tip]\n> A ==b==\n>\n> c', 0, { back: 'd' }, '> [!tip]\n> A ==d==\n>\n> c'],
  ['deleting the first', `Q::A\n${SR}\n\nR::B`, 0, 'delete', 'R::B'],
  ['deleting the last', 'Q::A\n\nR\n??\nB\n^x', 2, 'delete', 'Q::A'],
  ['deleting an item', '- P::Z\n- Q::A\n- R::B', 1, 'delete', '- P::Z\n- R::B'],
  ['deleting an item above others', '- Q::A\n\t- R::B\n\t\t- S::C', 0, 'delete', '- R::B\n\t- S::C'],
  ['deleting under a heading', '### Sub\nQ::A\n\n==b== c', 0, 'delete', '### Sub\n\n==b== c'],
  ['growing under a heading', '### Sub\n- Q::A\n\t- R::B', 0, { back: 'A\nC' }, '### Sub\n\nQ\n?\nA\nC\n\n- R::B'],
  ['deleting a hidden card', 'P::Z\n\n%% Q::A %%', 1, 'delete', 'P::Z'],
  ['deleting a cloze and its quote', '==a== b\n\n==c== d\n\n> Why.\n\nQ::A', 1, 'delete', '==a== b\n\nQ::A'],
  ['deleting what parts two clozes', '==a== b\nQ::A\n==c== d', 1, 'delete', '==a== b\n\n==c== d'],
  ['deleting a gap', '==c;;hint== and ==b==', 0, 'delete', 'c and ==b=='],
  ['deleting a numbered gap', '==1;;a== and ==2;;b==', 0, 'delete', 'a and ==1;;b=='],
  ['deleting an overlapping gap', '==as;;a== and ==ha;;b==', 0, 'delete', '==ss;;a== and ==ha;;b=='],
  ['a repeated card', 'Q::A\n\nR::B\n\nQ::A', 0, { back: 'C' }, 'Q::C\n\nR::B'],
];

describe.each(['\n', '\r\n'])('with the line end %j', (eol) => {
  it.each(CASES)('%s', (_, before, at, change, after) => {
    expect(changed(wrapped(before, eol), at, change)?.text).toBe(wrapped(after, eol));
  });

  it.each<Case>([
    ['blank lines', 'Q\n?\nA\n\n\nB\n+++', 0, { back: 'A\nC\n\nD' }, 'Q\n?\nA\nC\n\n\nD\n+++'],
    ['one line that grows', 'Q::A\n\nR::B', 0, { back: 'A\n\nC' }, 'Q\n?\nA\n\nC\n+++\n\nR::B'],
    ['deleting', 'Q\n?\nA\n\nB\n+++\n\nR::B', 0, 'delete', 'R::B'],
  ])('and an end marker: %s', (_, before, at, change, after) => {
    expect(changed(wrapped(before, eol), at, change, MARKED)?.text).toBe(wrapped(after, eol));
  });

  it('the source of any card, given back, changes nothing', () => {
    for (const [, before] of CASES) {
      const note = noteOf(wrapped(before, eol));
      for (const card of note.cards) {
        const { front, back } = sourceOf(note, card);
        expect(editCard('a', note, card, { front: front.replaceAll('\n', '\r\n'), back })).toBeNull();
      }
    }
  });
});

it.each<[string, Change, RegExp]>([
  ['Q::A', { back: ' ' }, /needs a back/],
  ['Q::A\n\nR::A', { front: 'R' }, /same as that at a\.md:4/],
  ['A ==b==', { front: 'A [...]' }, /==this==/],
  ['A ==b==', { back: 'c== ==d' }, /no cloze marks/],
  ['==1;;a== ==1;;b==', { back: 'c' }, /2 gaps at once/],
])('refuses to change %j by %j', (before, change, message) => {
  expect(() => changed(wrapped(before), 0, change)).toThrow(message);
});

describe('the history of each gap', () => {
  /** For each old question, the place of the new one that has its history, or -1. */
  function followed(before: string, at: number, change: Change) {
    const { text, events } = changed(wrapped(before), at, change) ?? { text: '', events: [] };
    const wordingsIn = (note: string) => noteOf(note).cards.map((card) => wordingIdOf(cardQuestion(card, 'a')));
    const links = new Map(events.flatMap((event) => (event.type === 'linked' ? [[event.from, event.to]] : [])));
    return wordingsIn(wrapped(before)).map((old) => wordingsIn(text).indexOf(links.get(old) ?? old));
  }

  describe.each(['', ' ^x'])('with the ending %j', (id) => {
    it.each<[string, number, Change, number[]]>([
      ['==a== b ==c==', 0, { front: '==z== ==a== b ==c==' }, [1, 2]],
      ['==a== b ==c==', 0, { front: '==c== b ==a==' }, [1, 0]],
      ['==a== ==b== ==c==', 0, 'delete', [-1, 0, 1]],
      ['==a== ==b==', 0, { back: 'b' }, [0, 1]],
      ['==Xylem== moves ==water==', 0, { front: '==Wood== or ==Xylem== moves water' }, [1, -1]],
      ['==tisue== b', 0, { front: '==new== ==tissue== b' }, [1]],
      ['- ==der== Hund\n- ==der== Mann', 0, { front: '- ==der== Mann' }, [-1, 0]],
    ])('follows it from %j', (before, at, change, places) => {
      expect(followed(before + id, at, change)).toEqual(places);
    });
  });

  it('does not pass to a card that shared its block id', () => {
    expect(followed('Q::A ^x\n\nR::B ^x', 0, 'delete')).toEqual([-1, 0]);
  });
});

it('any card among any others takes new words, and taking them back restores every byte', () => {
  const forms = CASES.map(([, before]) => before).filter((text) => !/Q::A\n\nR::B\n\nQ::A|1;;a|<!-- two/.test(text));
  fc.assert(
    fc.property(
      fc.constantFrom(...forms),
      fc.nat(),
      fc.stringMatching(/^[a-z][a-z ]{0,12}[0-9]$/),
      (form, n, words) => {
        const text = wrapped(`First::1\n\n${form}\n\nLast ==one==`);
        const note = noteOf(text);
        const at = n % note.cards.length;
        const { back } = sourceOf(note, note.cards[at]);
        const edited = changed(text, at, { back: words + (back.startsWith('```') ? '\n' : ' ') + back })?.text ?? '';
        expect(edited).toContain(words);
        expect(changed(edited, at, { back })?.text).toBe(text);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
