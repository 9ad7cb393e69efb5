import fs from 'node:fs';
import { expect, test } from 'vitest';
import { tableText } from '../../src/import/formats/table/text.ts';
import { decodeForeign } from '../../src/markdown/encoding.ts';
import { tempDir, vault } from '../vault.ts';
import { fileSource } from './source.ts';

function saved(text: string, charset: string) {
  const { text: characters } = decodeForeign(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    charset,
  );
  return Uint8Array.from(text, (character) => characters.indexOf(character));
}

function onDisk(content: string | Uint8Array) {
  const path = `${tempDir()}/words.csv`;
  fs.writeFileSync(path, content);
  return path;
}

test.each([
  ['windows-1250', 'pes;dog\nkočka;cat\nřeka;river\nžena;woman\nměsto;town\nčtyři;four'],
  ['windows-1250', 'żółw;turtle\nksiążka;book\nmiłość;love\nśroda;Wednesday'],
  ['windows-1250', 'tűz;fire\nerdő;forest\nkönyv;book\nhűtő;fridge'],
  ['windows-1254', 'ağaç;tree\nışık;light\nkuş;bird\ngüneş;sun'],
  ['windows-1252', 'été;summer\nmère;mother\ngarçon;boy\nforêt;forest'],
  ['windows-1252', 'niño;boy\n¿qué?;what\naño;year'],
  ['windows-1252', 'øl;beer\nblåbær;blueberry\nsmør;butter'],
  ['windows-1252', 'Größe;size\nTür;door\n5 m³;volume'],
  ['windows-1252', 'città;city\nperché;why\ncosì;so\npiù;more'],
  ['windows-1251', 'молоко;milk\nвода;water\nхлеб;bread'],
  ['windows-1255', 'שלום;peace\nמים;water\nספר;book\nבית;house'],
  ['windows-1256', 'كتاب;book\nماء;water\nالبيت;house\nمدرسة;school'],
  ['koi8-u', 'дом;house\nмолоко;milk\nвода;water\nхлеб;bread'],
  ['windows-1252', 'frère;Brüder\nniño;garçon\nGröße;taille'],
  ['windows-1253', 'νερό;water\nκαλημέρα;good morning'],
])('a word list in %s is read as that, and the learner is told: %j', (charset, text) => {
  const read = tableText(fileSource('a.csv', saved(text, charset)), undefined);
  expect(read).toEqual({ text, assumed: [expect.stringContaining(`read as ${charset}`)] });
});

test('--encoding overrides a guess, which the summary shows', async () => {
  const [v, path] = [vault({}), onDisk(saved('Front;Back\nkočka;cat', 'windows-1250'))];
  expect(await v.ok(['import', path, '--yes'])).toMatch(/read as windows-125\d: ko.ka/);
  await v.ok(['import', path, '--encoding', 'windows-1250', '--yes']);
  expect(await v.ok(['export', '--format', 'csv'])).toContain('kočka');
});

test('an unknown encoding is refused with names that work', () => {
  expect(() => tableText(fileSource('a.csv', 'a,b'), 'ansi')).toThrow(/windows-1250/);
});

test('the summary says when the first row became a card', async () => {
  const imported = (text: string) => vault({}).ok(['import', onDisk(text), '--yes']);
  expect(await imported('Drug,Mechanism\naspirin,COX')).toContain('line 1, "Drug Mechanism" is the first card');
  expect(await imported('Front,Back\naspirin,COX')).not.toContain('first card');
});
