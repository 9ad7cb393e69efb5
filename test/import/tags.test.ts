import fs from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { type TestVault, vault } from '../vault.ts';
import { BASIC, CLOZE, packageOf } from './anki/package.mjs';

const NOTE = 'kb/deck.md';
const RECORD = 'log/imports/deck.json';
const RED = '<span style="color:red">kidney</span>&nbsp;';
const notesWith = (tags = '#Step1::Renal leech', back = '<u>filters</u>') => [
  { guid: 'guid-one', deck: 'Deck', fields: [RED, back], tags },
  { guid: 'guid-two', deck: 'Deck', fields: ['aorta', 'carries'], tags: 'a/b x,y' },
  { guid: 'guid-three', deck: 'Deck', type: CLOZE, fields: ['<font size=7>{{c1::bile}}</font> is green', 'more'] },
];

function bring(v: TestVault, notes = notesWith()) {
  v.write('inbox/deck.apkg', packageOf(notes));
  return v.json(['import', 'inbox/deck.apkg', '--yes']);
}

async function imported(notes = notesWith()) {
  const v = vault();
  await bring(v, notes);
  return v;
}

/** The deck as 1.1.0 left it, with a tag that the learner added to the file since. */
async function importedEarlier() {
  const v = await imported();
  const merged = 'tags: [flashcards, Step1/Renal, leech, a/b, x-y, mine]';
  edit(v, /\n <!--tags:.*/g, '');
  edit(v, /^tags:.*(\n +- .*)*/m, merged);
  const without = (key, value) => (['tags', 'fields', 'hashes'].includes(key) ? undefined : value);
  v.write(RECORD, JSON.stringify(JSON.parse(v.read(RECORD)), without));
  return v;
}

const edit = (v: TestVault, from: string | RegExp, to: string) => v.write(NOTE, v.read(NOTE).replace(from, to));
const exported = (v: TestVault) => v.json(['export', '--format', 'anki']);
const rowsOf = async (v: TestVault): Promise<string[][]> =>
  parse((await exported(v)).text.replace(/^#.*\n/gm, ''), { delimiter: '\t', relax_column_count: true });
const tagsOf = async (v: TestVault) => (await rowsOf(v)).map((row) => row[5]);

describe('tags of imported cards', () => {
  it('are their own, as written, also through a CSV and Anki text', async () => {
    const v = await imported();
    const tags = ['#Step1::Renal leech', 'a/b x,y', ''];
    expect(await tagsOf(v)).toEqual(tags);
    for (const [format, name] of [
      ['csv', 'a.csv'],
      ['anki', 'a.txt'],
    ]) {
      const other = vault({ [name]: await v.ok(['export', '--format', format]) });
      await other.ok(['import', name, '--yes']);
      expect(await tagsOf(other)).toEqual(tags);
    }
    expect((await bring(v)).preview).toContain('Nothing new');
  });

  it.each(['<u>filters</u>', 'cleans'])("follow the source and keep the learner's changes: %s", async (back) => {
    const v = await imported(notesWith('gone dropped stays'));
    edit(v, 'gone dropped stays', 'gone stays mine');
    await bring(v, notesWith('dropped stays new', back));
    expect((await tagsOf(v))[0]).toBe('stays mine new');
  });

  it('reach a card that the learner has reworded, once', async () => {
    const v = await imported(notesWith(''));
    edit(v, 'filters', 'sieves');
    await bring(v, notesWith('leech'));
    expect((await tagsOf(v))[0]).toBe('leech');
    edit(v, '`leech`', '`mine`');
    await bring(v, notesWith('leech'));
    expect((await tagsOf(v))[0]).toBe('mine');
  });

  it('stay when a table comes again without its column of tags', async () => {
    const v = vault({ 'a.csv': 'Front,Back,Tags\nsun,star,#sky\nmoon,rock,\n' });
    await v.ok(['import', 'a.csv', '--yes']);
    v.write('a.csv', 'Front,Back\nsun,a star\nmoon,rock\n');
    await v.ok(['import', 'a.csv', '--yes']);
    expect(await tagsOf(v)).toEqual(['#sky', '']);
  });

  it('take the place of those that an earlier release merged over the file', async () => {
    const v = await importedEarlier();
    const before = v.read(NOTE);
    const reply = await bring(v, [...notesWith(), { guid: 'guid-four', deck: 'Deck', fields: ['a', 'b'], tags: 'c' }]);
    expect(reply).toMatchObject({ cards: 1, updated: 0, known: 3 });
    expect(reply.preview).toContain('the tags of 2 cards');
    expect(await tagsOf(v)).toEqual(['mine #Step1::Renal leech', 'mine a/b x,y', 'mine', 'mine c']);
    expect((await exported(v)).warnings).toEqual([]);
    await v.ok(['undo']);
    expect(v.read(NOTE)).toBe(before);
  });

  it('stay out of the record of a quiz', async () => {
    const v = await imported();
    await v.json(['proctor', 'start', 'deck', '--practice', '--no-fresh']);
    const files = fs.readdirSync(`${v.root}/log/evidence`, { recursive: true, encoding: 'utf8' });
    const quiz = files.filter((name) => name.endsWith('.jsonl')).map((name) => v.read(`log/evidence/${name}`));
    expect(String(quiz)).toContain('aorta');
    expect(String(quiz)).not.toContain('Step1');
  });
});

describe('the way back to Anki', () => {
  it("writes Anki's own HTML for each field that was not changed here", async () => {
    const v = await imported();
    expect((await rowsOf(v)).map((row) => row.slice(3, 5))).toEqual(notesWith().map(({ fields }) => fields));
    edit(v, /(<u>)?filters(<\/u>)?/, 'cleans');
    edit(v, '> more', '> less');
    await bring(v);
    const [kidney, , bile] = await rowsOf(v);
    expect(kidney.slice(3, 5)).toEqual([RED, 'cleans']);
    expect(bile.slice(3, 5)).toEqual([notesWith()[2].fields[0], 'less']);
  });

  it('keeps the fields of a Basic type that has been given a third', async () => {
    const type = { ...BASIC, fields: ['Front', 'Back', 'Why'], templates: [['{{Front}}', '{{Back}}<br>{{Why}}']] };
    const v = await imported([{ guid: 'guid-one', deck: 'Deck', type, fields: ['a', 'b', 'c'] }]);
    expect((await rowsOf(v))[0].slice(3)).toEqual(['a', 'b', '', 'c']);
  });

  it('updates no note while its fields are unknown, and says how to mend that', async () => {
    const v = await importedEarlier();
    const { text, warnings } = await exported(v);
    expect(text).toContain('#if matches:keep current\n');
    expect(text).not.toContain('leech');
    expect(String(warnings)).toContain('Import the deck here again');
    await bring(v, notesWith().slice(0, 2));
    expect(await exported(v)).toMatchObject({
      count: 2,
      warnings: [],
      skipped: [{ where: `note guid-three in ${NOTE}` }],
    });
  });
});
