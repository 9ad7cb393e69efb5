import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { LstackError } from '../../../src/core/errors.ts';
import { CLOZE, entriesOf, packageOf, REVERSED, zstd } from './package.mjs';
import { read, readBytes } from './read.ts';

const NOON = Date.UTC(2024, 2, 1, 12);
const at = (ms) => new Date(NOON + ms).toISOString();
const NOTES = [{ fields: ['<img src="a.png">', 'an ant'] }];

describe.each(['legacy1', 'legacy2', 'latest'])('a package in the %s layout', (layout) => {
  test('gives its own cards, with decks as branches, and never the decoy', async () => {
    const deck = await read(
      [
        { fields: ['ser', 'to be'], deck: 'Spanish::Verbs', tags: 'a1 irregular', type: REVERSED, cards: [{}, {}] },
        { fields: ['{{c1::Lima}} is in Peru', 'since 1535'], deck: 'Spanish', type: CLOZE },
        { fields: ['ir', 'to go'], deck: 'Spanish::Verbs', cards: [{ borrowedBy: 'Cram' }] },
      ],
      { layout },
    );
    expect(deck).toMatchObject({ title: 'Spanish', skipped: [] });
    expect(deck.topics).toMatchObject([
      { path: [], cards: [{ pieces: [{ number: 1, answer: 'Lima' }, ' is in Peru'], extra: 'since 1535' }] },
      {
        path: ['Verbs'],
        cards: [
          { form: 'two-way', front: 'ser', back: 'to be', guid: 'guid1', tags: ['a1', 'irregular'] },
          { form: 'one-way', front: 'ir', back: 'to go' },
        ],
      },
    ]);
  });

  test('gives each side its answers, and no manual move', async () => {
    const forward = [
      [NOON, 1, 0],
      [NOON + 1, 2, 1],
      [NOON + 2, 0, 1],
      [NOON + 3, 3, 4],
      [NOON + 4, 3, 5],
    ];
    const { cards } = await read(
      [
        { fields: ['a', 'b'], type: REVERSED, cards: [{ reviews: forward }, { reviews: [[NOON + 5, 4, 3]] }] },
        { fields: ['{{c1::a}} {{c3::b}}'], type: CLOZE, cards: [{}, { ord: 2, reviews: [[NOON + 6, 1, 2]] }] },
      ],
      { layout },
    );
    expect(cards.map(({ reviews }) => reviews)).toEqual([
      [
        { at: at(0), correct: false },
        { at: at(1), correct: true },
        { at: at(5), correct: true, side: 'reverse' },
      ],
      [{ at: at(6), correct: false, side: 3 }],
    ]);
  });

  test('gives those of its media that are in use', async () => {
    const media = { 'unused.png': 'x', 'a b.png': 'picture', 'é.mp3': 'sound' };
    const deck = await read([{ fields: ['<img src="a%20b.png">', '[sound:é.mp3]<img src=gone.png>'] }], {
      layout,
      media,
    });
    expect(deck.media.map(({ bytes }) => Buffer.from(bytes()).toString())).toEqual(['picture', 'sound']);
  });

  test('is refused wherever it is cut short', async () => {
    const whole = packageOf(NOTES, { layout });
    await fc.assert(
      fc.asyncProperty(fc.nat(whole.length - 3), async (length) => {
        await expect(readBytes(whole.subarray(0, length))).rejects.toThrow(/^My cards.apkg cannot be read/);
      }),
    );
  });

  test('with a changed byte is refused, or read as before', async () => {
    const whole = packageOf(NOTES, { layout });
    await fc.assert(
      fc.asyncProperty(fc.nat(whole.length - 1), async (place) => {
        const result = await readBytes(whole.map((byte, index) => (index === place ? ~byte : byte))).catch((e) => e);
        if (!(result instanceof LstackError)) expect(result.cards).toMatchObject([{ back: 'an ant' }]);
      }),
    );
  });
});

test('several top decks stand under the name of the file', async () => {
  const deck = await read(['B', 'A::1'].map((deck) => ({ fields: [deck, 'x'], deck })));
  expect([deck.title, ...deck.topics.map(({ path }) => path)]).toEqual(['My cards', [], ['A', '1'], ['B']]);
});

test('a damaged media file is not unpacked until it is asked for', async () => {
  const deck = await readBytes(zipSync({ ...entriesOf(NOTES, { media: { 'a.png': 'x' } }), 0: Buffer.from('junk') }));
  expect(deck.media[0].bytes).toThrow('the media file "a.png" is damaged');
});

describe('a refusal', () => {
  const withCollection = (bytes) => readBytes(zipSync({ 'collection.anki21b': bytes }));
  const declaring = (size) => {
    const zip = Buffer.from(zipSync({ 'collection.anki2': new Uint8Array(100_000) }));
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return readBytes(zip);
  };
  const START = [0x28, 0xb5, 0x2f, 0xfd];
  const repeatedBlocks = Array.from({ length: 5000 }, () => [2, 0, 16, 0]).flat();

  test.each([
    ['text', () => readBytes(Buffer.from('front\tback')), 'it is not a zip archive'],
    ['another zip', () => readBytes(zipSync({ 'a.txt': Buffer.from('a') })), 'it holds no collection'],
    ['no database', () => withCollection(zstd(Buffer.alloc(2000, 'x'))), 'its collection is damaged'],
    ['a frame cut short', () => withCollection(zstd(Buffer.alloc(2000)).subarray(0, 900)), 'its collection is damaged'],
    ['an entry larger than it says', () => declaring(1000), 'its collection is damaged'],
    ['a huge entry', () => declaring(2 ** 31), 'more than 256 MB'],
    ['a huge frame', () => withCollection(Buffer.from([...START, 0xa0, 0, 0, 0, 0x70, 1, 0, 0])), 'more than 256 MB'],
    ['a huge window', () => withCollection(Buffer.from([...START, 0, 20 << 3, 1, 0, 0])), 'more than 256 MB'],
    ['endless blocks', () => withCollection(Buffer.from([...START, 0, 56, ...repeatedBlocks])), 'more than 256 MB'],
  ])('of %s says what is wrong', async (_, attempt, message) => {
    await expect(attempt()).rejects.toThrow(message);
  });
});
