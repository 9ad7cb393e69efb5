import { describe, expect, it } from 'vitest';
import { csv } from '../../src/import/formats/csv.ts';
import { fileSource, questionsIn } from './source.ts';

const read = (text: string) => questionsIn(csv, fileSource('words.csv', text));

describe('a first row with one known heading', () => {
  it.each([
    ['Word,Hiragana,Sound\n山,やま,a.mp3', ['山', 'やま', 'Sound: a.mp3']],
    ['Kana,Word,Sound\nやま,山,a.mp3', ['山', 'やま', 'Sound: a.mp3']],
    ['word,plural\nmouse,mice', ['mouse', 'mice']],
    ['Country,Hauptstadt,Fluss\nPeru,Lima,Rímac', ['Peru', 'Lima', 'Fluss: Rímac']],
    ['Latin,Meaning\naqua,water', ['aqua', 'water']],
    ['Swahili,Meaning\nmaji,water', ['maji', 'water']],
  ])('is a header in %j', async (text, card) => {
    expect((await read(text)).asked).toEqual([card]);
  });

  it.each(['word,Wort\nhouse,Haus', 'Word,言葉\nHouse,家', 'Back,Rücken\nHead,Kopf', 'answer,odpověď\ndog,pes'])(
    'is a card in %j',
    async (text) => {
      const { asked, said } = await read(text);
      expect(asked).toHaveLength(2);
      expect(said).toContain('is the first card');
    },
  );

  it('is named in the preview', async () => {
    expect((await read('Word,Hiragana\n山,やま')).said).toContain('The header was taken to be line 1, "Word Hiragana"');
  });
});
