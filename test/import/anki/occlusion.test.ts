import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ankiOcclusionField, masksInAnkiField } from '../../../src/markdown/cards/anki-masks.ts';
import { occlusionIn } from '../../../src/markdown/cards/occlusion.ts';
import { listedCards } from '../../listed-cards.ts';
import { vault } from '../../vault.ts';
import { packageOf } from './package.mjs';
import { read } from './read.ts';

const OWN = {
  name: 'Bildverdeckung',
  isCloze: true,
  fields: ['Verdeckung', 'Bild', 'Kopf', 'Extra', 'Kommentare'],
  templates: [['{{cloze:Verdeckung}}{{Bild}}', '{{cloze:Verdeckung}}{{Bild}}{{Extra}}']],
};
const FIELD = [
  '{{c1::image-occlusion:rect:left=.1:top=.2:angle=2500:width=.3:height=.1:oi=1}}<br>',
  '{{c2::image-occlusion:ellipse:left=.5:top=.2:fill=#aaddff:rx=.1:ry=.15:oi=1}}<br>',
  '{{c3::image-occlusion:polygon:left=.1:top=.6:points=.1,.6 .4,.6 .2,.9:oi=1}}<br>',
  '{{c0::image-occlusion:text:left=.6:top=.9:text=Ratio 1\\:2:scale=1.:fs=.05:oi=1}}<br>',
].join('');
const own = (field = FIELD) => ({
  type: OWN,
  guid: 'heart-guid-1',
  fields: [field, '<img src="a heart.png">', 'Heart::chambers', 'Seen from the front', ''],
  cards: [{ ord: 0 }, { ord: 1 }, { ord: 2 }],
});
const media = { 'a heart.png': 'png' };

test.each([FIELD, FIELD.replaceAll(':oi=1', '')])("Anki's field comes back from the note as it was", async (field) => {
  const { cards, skipped } = await read([own(field)], { media });
  const occlusion = occlusionIn(cards[0].pieces[0]);
  expect(skipped).toEqual([]);
  expect(occlusion.hidesOne).toBe(!field.includes('oi=1'));
  expect(occlusion.masks[0].angle).toBe(90);
  expect(ankiOcclusionField(occlusion)).toBe(field);
  expect(cards[0].schedules.map(({ side }) => side)).toEqual([1, 2, 3]);
});

test('a shape that two cards share masks both', () => {
  const { masks } = masksInAnkiField('{{c1,2::image-occlusion:rect:left=0:top=0:width=.5:height=.5}}', String);
  expect(masks.map(({ number }) => number)).toEqual([1, 2]);
});

test('a second import follows a mask that moved in Anki', async () => {
  const v = vault({ 'deck.apkg': packageOf([own()], { media }) });
  await v.ok(['import', 'deck.apkg', '--yes']);
  const ids = () => listedCards(v).map(({ id }) => id);
  const before = ids();
  expect(before).toHaveLength(3);
  v.write('deck.apkg', packageOf([own(FIELD.replace('left=.5', 'left=.55'))], { media }));
  await v.ok(['import', 'deck.apkg', '--yes']);
  expect(ids()).toEqual(before);
  expect(listedCards(v)[0].front).toContain('2 ellipse left=.55');
});

const ENHANCED = {
  name: 'Image Occlusion Enhanced',
  fields: ['ID', 'Titel', 'Bild', 'Frage', 'Fuss', 'Notiz', 'Quelle', 'E1', 'E2', 'Antwort', 'Original'],
  templates: [['{{Bild}}{{Frage}}', '{{Bild}}{{Antwort}}']],
};
const enhanced = (n) => {
  const [question, answer, original] = ['Q', 'A', 'O'].map((kind) => `<img src="x-ao-${n}-${kind}.svg" />`);
  const fields = [`x-ao-${n}`, 'Heart', '<img src="a heart.png">', question, '', 'A remark', '', '', ''];
  return { type: ENHANCED, fields: [...fields, answer, original] };
};
const svg = (first, second) => `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">
  <g><title>Labels</title></g><g><title>Masks</title>
  <rect x="20" y="10" width="40" height="20" fill="#FFEBA2" ${first}/>
  <g ${second}><ellipse cx="100" cy="50" rx="20" ry="10"/><path d="m150,10l20,0l0,30z" transform="translate(10)"/></g>
  </g></svg>`;
const masks = { ...media, 'x-ao-1-Q.svg': svg('class="qshape"', ''), 'x-ao-2-Q.svg': svg('', 'class="qshape"') };

test("the add-on's notes are read from their SVG files, under any field names", async () => {
  const { cards, skipped } = await read([enhanced(1), enhanced(2), enhanced(3)], { media: masks });
  expect(cards[1].extra).toBe('A remark');
  expect(cards[1].pieces[0].split('\n').slice(3, -1)).toEqual([
    '0 rect left=.1 top=.1 width=.2 height=.2',
    '1 ellipse left=.4 top=.4 width=.2 height=.2',
    '1 polygon left=.8 top=.1 points=".8,.1 .9,.1 .9,.4"',
  ]);
  expect(skipped.map(({ why }) => why)).toEqual([expect.stringContaining('masks is not in the package')]);
});

test("each of the add-on's notes on one picture is a card of its own", async () => {
  const v = vault({ 'deck.apkg': packageOf([enhanced(1), enhanced(2)], { media: masks }) });
  await v.ok(['import', 'deck.apkg', '--yes']);
  await v.ok(['import', 'deck.apkg', '--yes']);
  expect(listedCards(v).length).toBe(2);
});

test('masks, their picture and each due day survive an export and an import', async () => {
  const answered = Date.parse('2026-03-01T12:00:00Z');
  const cards = [0, 1, 2].map((ord) => ({
    ord,
    due: `2026-04-0${ord + 1}`,
    interval: 31 + ord,
    reviews: [[answered + ord, 3, 1]],
  }));
  const v = vault({ 'deck.apkg': packageOf([{ ...own(), cards }, enhanced(2)], { media: masks }) });
  await v.ok(['import', 'deck.apkg', '--yes']);
  await v.ok(['export', '--out', 'out.apkg']);
  const back = vault({ 'out.apkg': fs.readFileSync(v.path('out.apkg')) });
  expect(await back.ok(['import', 'out.apkg', '--yes'])).toContain('1 media file');
  const states = (one) =>
    listedCards(one)
      .map(({ front, due }) => [due, front.replace(/\(.*\//, '(')])
      .sort();
  expect(states(v).map(([due]) => due)).toEqual([null, '2026-04-01', '2026-04-02', '2026-04-03']);
  expect(states(back)).toEqual(states(v));
});
