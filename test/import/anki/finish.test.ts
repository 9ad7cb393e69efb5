import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ankiHtml } from '../../../src/export/formats/anki-html.ts';
import { tempDir, vault } from '../../vault.ts';
import { CLOZE, packageOf } from './package.mjs';
import { read } from './read.ts';

test('a pasted picture becomes one file, wherever it stands', async () => {
  const picture = `<img src="data:image/jpeg;base64,${btoa('ant?>>')}">`;
  const { cards, media, skipped } = await read([
    { fields: [picture, 'an ant'] },
    { type: CLOZE, fields: [`An ant: {{c1::${picture}}}`, picture] },
  ]);
  expect(media.map(({ bytes }) => Buffer.from(bytes()).toString())).toEqual(['ant?>>']);
  const link = `![](media:${media[0]?.name})`;
  expect(link).toMatch(/pasted-\w+\.jpg/);
  expect(cards).toMatchObject([{ front: link }, { pieces: ['An ant: ', { answer: link }], extra: link }]);
  expect(skipped).toEqual([]);
});

test.each([
  ['<ul><li>a<ul><li>b</li></ul></li></ul>after', '• a<br>◦ b<br>after'],
  ['<ol><li>a</li><li>b</li></ol>after', '1.\u00A0a<br>2.\u00A0b<br>after'],
  ['<blockquote>a</blockquote>after', '<blockquote>\n<p>a</p>\n</blockquote>\n<p>after</p>'],
  ['before<ul><li>a</li></ul>', '<p>before</p>\n<ul>\n<li>a</li>\n</ul>'],
  ['<pre>- a\nb</pre>', '<pre><code>- a\nb\n</code></pre>'],
])('in %j no text slips into the block before it', async (html, shown) => {
  const [card] = (await read([{ fields: ['q', html] }])).cards;
  expect(card?.form === 'one-way' && ankiHtml(card.back, String)).toBe(shown);
});

test.each(['legacy2', 'latest'])('a %s .colpkg is imported once, and its sounds leave again', async (layout) => {
  const path = `${tempDir()}/collection-2024.colpkg`;
  const notes = [
    { fields: ['猫[sound:neko.mp3]', 'cat'], deck: '🇯🇵 Core 2k/6k: what?*' },
    { type: CLOZE, fields: ['<ul><li>{{c1::a}}</li></ul>and {{c2::b}}', ''], deck: 'Med', cards: [{}, {}] },
  ];
  fs.writeFileSync(path, packageOf(notes, { layout, media: { 'neko.mp3': 'meow' } }));
  const v = vault({});
  expect(await v.ok(['import', path, '--yes'])).toContain('1 media file');
  expect(await v.ok(['import', path, '--yes'])).toContain('Nothing new');
  const exported = await v.ok(['export', '--format', 'anki']);
  expect(exported).toContain('猫[sound:neko.mp3]');
  expect(exported).toContain('<ul><li>{{c1::a}}</li></ul>and {{c2::b}}');
});

test("a shared deck's logo and nested tags stay off its cards", async () => {
  const foot = '<a href="https://example.org"><img src="_logo.png"></a>{{#Tags}}<div>{{Tags}}</div>{{/Tags}}';
  const templates = [[`{{cloze:Text}}${foot}`, `{{cloze:Text}}<br>{{edit:Back Extra}}${foot}{{clickable::Tags}}`]];
  const note = { type: { ...CLOZE, templates }, fields: ['{{c1::Digoxin}} helps', 'more'], tags: '#Drugs::Digoxin' };
  const { cards, skipped } = await read([note]);
  expect(cards).toMatchObject([{ pieces: [{ answer: 'Digoxin' }, ' helps'], extra: 'more', tags: [note.tags] }]);
  expect(skipped).toEqual([]);
});
