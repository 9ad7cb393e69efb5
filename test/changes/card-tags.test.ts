import { describe, expect, it } from 'vitest';
import { deleteCard, editCard } from '../../src/changes/node/card-edit.ts';
import { readCardNote } from '../../src/changes/node/card-note.ts';
import { withTags } from '../../src/changes/node/card-tags.ts';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { DEFAULT_CARD_SYNTAX } from '../../src/markdown/cards/syntax.ts';

const read = (body, header = '', cards = 'section', syntax = {}) =>
  readCardNote(
    { path: 'kb/a.md', text: header + body, bodyStart: header.length, layout: { ...DEFAULT_LAYOUT, cards } },
    { ...DEFAULT_CARD_SYNTAX, ...syntax },
  );
const tagAll = (note, tags) => withTags(note, new Map(note.written.map((card) => [card, tags])));
const tagsIn = (note) => note.cards.map(({ tags }) => tags);
const ODD = ['#Step1::Renal', '-x', 'a-->b', '<!--SR:1', '`c`', '50%25', '%%', '==a==', '$$', '日本語', 'a,b'];

describe("a card's tags", () => {
  it.each([
    'a::b',
    'a:::b ^id\n<!--SR:!2027-01-01,1,250-->\nc::d',
    'a\n?\n```\nb\n```\n^id\n\n> [!extra]\n> more',
    'a\n?\n| x | y |\n|---|---|\n| 1 | 2 |',
    'a\n?\n$$\nx\n$$',
    'a\n?\n- x\n  ```\n  y\n  ```',
    'The ==a== and ==b==\n\n> more',
    '- a::b\n\t- c::d\n\t\t- e::f\n- [ ] g::h',
    '> [!note]\n> a::b\n> c::d',
    '### a::b\ntext',
    '%%a::b%%',
    '%%\na::b\n%%',
    'a::b\r\n\r\nc\r\n?\r\nd\r',
  ])('are set and cleared without another change: %j', (cards) => {
    for (const layout of ['section', 'note']) {
      const note = read(`## Cards\n${cards}\n`, '', layout);
      const tagged = tagAll(note, ODD);
      expect(tagged.cards.map(({ line, ...card }) => card)).toEqual(
        note.cards.map(({ line, ...card }) => ({ ...card, tags: ODD })),
      );
      expect(tagged.problems.length).toBe(note.problems.length);
      expect(tagAll(tagAll(tagged, ['other']), []).text).toBe(note.text);
    }
  });

  it('stand inside an end marker', () => {
    const note = read('## Cards\na\n?\nb\n\nc\n+++\n', '', 'section', { endMarker: '+++' });
    expect(tagAll(note, ['x']).text).toBe('## Cards\na\n?\nb\n\nc\n <!--tags: `x`-->\n+++\n');
  });

  it('are read as written by hand, but not from code or from the words of a card', () => {
    const note = read('## Cards\na::b <!--tags: x y-->\n\nc #d::`<!--tags: z-->`\n');
    expect(tagsIn(note)).toEqual([['x', 'y'], []]);
    expect(note.cards[1].front).toBe('c #d');
  });

  it("include an adopted note's, which one card can give up", () => {
    const note = read('#exam #flashcards #1\n\na::b #hard\n\nc::d\n', '---\ntags: [bio, flashcards/x]\n---\n', 'note');
    expect(tagsIn(note)).toEqual([
      ['bio', 'exam', 'hard'],
      ['bio', 'exam'],
    ]);
    const changed = withTags(note, new Map([[note.written[1], ['exam', 'new']]]));
    expect(changed.text).toContain('c::d\n <!--tags: `new -bio`-->\n');
    expect(tagsIn(changed)[1]).toEqual(['exam', 'new']);
  });

  it.each(['a::b', 'a::b ^id', 'a\n?\nb', 'a::b <!--tags: x-->'])(
    'outlast an edit, and go with the card: %j',
    (card) => {
      const note = tagAll(read(`## Cards\n${card}\n\nc::d\n`), ['x']);
      for (const back of ['e', 'e\nf', '```\ne\n```']) {
        expect(tagsIn(read(editCard('a', note, note.cards[0], { back }).text))).toEqual([['x'], ['x']]);
      }
      expect(deleteCard('a', note, note.cards[0]).text.match(/tags:/g)).toHaveLength(1);
    },
  );
});
