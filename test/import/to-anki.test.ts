import { describe, expect, it } from 'vitest';
import { obsidian } from '../../src/import/formats/obsidian/obsidian.ts';
import { vault } from '../vault.ts';
import { folderSource, questionsIn } from './source.ts';

const read = (text: string, more = {}) => questionsIn(obsidian, folderSource('notes', { 'sky.md': text, ...more }));
const block = (...lines: string[]) => ['START', ...lines, 'END', ''].join('\n');
const SUN = block('Basic', 'The Sun?', 'Back: A star', 'Tags: hot', '<!--ID: 1700000000001-->');

describe("Obsidian_to_Anki's blocks", () => {
  it('give cards with their tags, and leave the prose', async () => {
    const { asked, cards, topics } = await read(
      `TARGET DECK\nSky::Near by\nFILE TAGS: a b\n\nLook STARTI [Basic] Up? Back: Sky ENDI up.\n\n## Day\n${SUN}`,
    );
    expect(asked).toEqual([
      ['Up?', 'Sky'],
      ['The Sun?', 'A star'],
    ]);
    expect(cards[1].tags).toEqual(['hot', 'a', 'b', 'Sky::Near-by']);
    expect(topics[0].prose).toBe('Look up.');
  });

  it('are read in every stock form', async () => {
    const { asked, cards } = await read(
      [
        block('Basic (and reversed card)', 'Front: luna', 'Back: moon'),
        block('Cloze', 'Mars has {{c1::two}} moons.', 'Back Extra: Both small'),
        block('Cloze', '{Venus} has $x^{2}$ and {2:clouds}.'),
        block('Basic', 'Code?', 'Back:', '```', 'END', '```'),
        'So STARTI [Basic] Red planet? Back: Mars Tags: x <!--ID: 17--> ENDI and STARTI [Cloze] {{c1::Io}} erupts ENDI',
      ].join('\n'),
    );
    expect(asked).toEqual([
      ['luna', 'moon'],
      ['Mars has [1 two] moons.', 'Both small'],
      ['[1 Venus] has $x^{2}$ and [2 clouds].'],
      ['Code?', '```\nEND\n```'],
      ['Red planet?', 'Mars'],
      ['[1 Io] erupts'],
    ]);
    expect(cards[0].form).toBe('two-way');
  });

  it("take an own note type's fields from the settings, or guess them, and say so", async () => {
    const note = block('Vocab', 'Sense: sun', 'Word: sol', 'Use: hace sol');
    const settings = JSON.stringify({ fields_dict: { Vocab: ['Word', 'Sense', 'Use'] } });
    const known = await read(note, { '.obsidian/plugins/obsidian-to-anki-plugin/data.json': settings });
    expect(known.asked).toEqual([['sol', 'sun', 'Use: hace sol']]);
    expect((await read(note)).said).toContain('Only Anki has the templates of "Vocab"');
  });

  it('are named if they give no card, and are not found in pseudocode', async () => {
    const { asked, said } = await read(`${block('Basic', 'Alone')}${block('read x', 'print x')}START\nBasic\nOpen`);
    expect(asked).toEqual([]);
    expect(said).toMatch(/line 1: .* no answer; line 9: .* no END/);
  });

  it('correct the card that was read with the END in its answer', async () => {
    const v = vault();
    const note = block('Basic', 'Front: The Sun?', 'Back: A star');
    v.write('inbox/sky.md', note.replace('START', 'Begin'));
    await v.json(['import', 'inbox/sky.md', '--yes']);
    v.write('inbox/sky.md', note);
    expect(await v.json(['import', 'inbox/sky.md', '--yes'])).toMatchObject({ cards: 0, updated: 1 });
  });

  it('are named by lint in a topic', async () => {
    const v = vault();
    v.write('kb/sky.md', SUN);
    expect(JSON.stringify(await v.json(['lint']))).toContain('1 Obsidian_to_Anki block will not be asked');
  });

  it('are found again by their id', async () => {
    const v = vault();
    v.write('inbox/sky.md', SUN);
    await v.json(['import', 'inbox/sky.md', '--yes']);
    v.write('inbox/sky.md', SUN.replace('The Sun?', 'What lights the day?').replace('A star', 'Sol'));
    expect(await v.json(['import', 'inbox/sky.md', '--yes'])).toMatchObject({ cards: 0, updated: 1 });
  });
});
