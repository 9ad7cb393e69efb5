import fs from 'node:fs';
import { expect, test } from 'vitest';
import { begin, openQuiz, play, turnOf } from '../../src/actions/proctor/play.ts';
import { addDays } from '../../src/core/model/day.ts';
import { openVault } from '../../src/vault/read/open.ts';
import { CLOZE, packageOf, REVERSED } from '../import/anki/package.mjs';
import { node, type TestVault, TODAY, vault } from '../vault.ts';
import { RESTING, reviewer } from './reviewer.ts';

const noteWith = (cards: string) => vault({ 'kb/a.md': node('a', RESTING, cards) });

function questionsIn(v: TestVault) {
  const { tree, index } = openVault(v.context());
  return tree.nodes.flatMap((own) => index.questionsOf(own).questions);
}
const typedIn = (v: TestVault) => questionsIn(v).flatMap(({ typed, prompt }) => (typed ? prompt : []));
const idsIn = (v: TestVault) => questionsIn(v).map(({ id }) => id);

test.each([
  ['cat::gato <!--typed-->', ['cat']],
  ['cat::gato\r\n <!-- Typed -->', ['cat']],
  ['cat::gato <!--typed--> ^c1', ['cat']],
  ['cat:::gato <!--typed-->', ['cat', 'gato']],
  ['cat:::gato <!--typed: forward-->', ['cat']],
  ['cat\n??\ngato\n <!--typed: reverse-->', ['gato']],
  ['El ==gato== duerme <!--typed-->', ['El [...] duerme']],
])('%j is typed, under the id that it has without the comment', (card, typed) => {
  const v = noteWith(card);
  expect(typedIn(v)).toEqual(typed);
  expect(idsIn(v)).toEqual(idsIn(noteWith(card.replace(/\s<!--.*-->/, ''))));
});

test('a comment in code marks nothing', () => {
  expect(typedIn(noteWith('mark::`<!--typed-->`\n\nfenced\n?\n```\n<!--typed-->\n```'))).toEqual([]);
});

test('an edit keeps the comment', async () => {
  const v = noteWith('cat::gato <!--typed--> ^c1');
  await v.ok(['edit', 'a', 'c1', '--back', 'el gato', '--yes']);
  expect(typedIn(v)).toEqual(['cat']);
});

test.each([
  ['gato', 'correct'],
  ['gata', null],
  ['', null],
])('after typing %j the card is rated, and gets the interval shown', async (text, verdict) => {
  const v = noteWith('cat::gato <!--typed-->');
  const open = () => openQuiz(v.context(), {});
  const move = (made) => play(v.context(), { place: open().place, move: made });
  begin(v.context(), { style: 'review' });
  expect(turnOf(open()).prompt.field?.kind).toBe('answer');
  await move({ move: 'answer', text });
  const { marking, intervals } = open();
  expect(marking).toMatchObject({ key: 'gato', verdict });
  expect(turnOf(open()).prompt.choices.filter(({ does }) => does.move === 'rate')).toHaveLength(4);
  await move({ move: 'rate', rating: 'easy' });
  expect(reviewer(v).dueDays()).toEqual([addDays(TODAY, intervals.easy)]);
  expect(turnOf(open()).prompt.choices[0].does).toEqual({ move: 'score' });
  await move({ move: 'back' });
  expect(reviewer(v).dueDays()).toEqual([]);
});

function deckWith(dog: string) {
  const [front, back] = REVERSED.fields;
  const templates = [
    [`{{${front}}}`, `{{${back}}}`],
    [`{{${back}}}{{type:${front}}}`, `{{${front}}}`],
  ];
  const cloze = [['{{cloze:Text}}{{type:cloze:Text}}', '{{cloze:Text}}']];
  const type = { ...REVERSED, name: 'Typed', templates };
  return packageOf([
    { guid: 'guid-of-cat', type, fields: ['gato', 'cat'], cards: [{}, {}] },
    { guid: 'guid-of-dog', type, fields: [dog, 'dog'], cards: [{}, {}] },
    { guid: 'guid-of-sun', type: { ...CLOZE, templates: cloze }, fields: ['El {{c1::sol}} brilla', ''] },
    { guid: 'guid-of-one', fields: ['uno', 'one'] },
  ]);
}

test('an import marks what Anki typed, also in a deck of an earlier release, and leaves a removed mark away', async () => {
  const v = vault({ 'deck.apkg': deckWith('pero') });
  const bring = () => v.ok(['import', v.path('deck.apkg'), '--yes']);
  const strip = (folder: string, pattern: RegExp) => {
    for (const name of fs.readdirSync(v.path(folder), { recursive: true }).filter((one) => /\.(md|json)$/.test(one)))
      v.write(`${folder}/${name}`, v.read(`${folder}/${name}`).replace(pattern, ''));
  };
  await bring();
  const [typed, ids] = [['cat', 'dog', 'El [...] brilla'], idsIn(v)];
  expect(typedIn(v)).toEqual(typed);

  strip('kb', /\n <!--typed.*-->/g);
  strip('log/imports', /,"typed":true/g);
  expect(typedIn(v)).toEqual([]);
  expect(await bring()).toContain('a typed answer for 3 cards');
  expect([typedIn(v), idsIn(v)]).toEqual([typed, ids]);

  fs.writeFileSync(v.path('deck.apkg'), deckWith('perro'));
  expect(await bring()).toContain('new wording');
  expect(typedIn(v)).toEqual(typed);

  strip('kb', /\n <!--typed-->/g);
  expect(await bring()).toContain('Nothing new');
  expect(typedIn(v)).toEqual(['cat', 'dog']);
});
