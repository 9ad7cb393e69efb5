import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, encodeLike } from '../../src/markdown/encoding.ts';
import { lineAt, lineEnd } from '../../src/markdown/lines.ts';
import { sit } from '../quiz/sit.ts';
import { node, vault } from '../vault.ts';

const TEXT = '---\nid: café\n---\n# “Größe” €\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a BOM', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16 LE with a BOM', utf16(`\uFEFF${TEXT}`)],
  ['UTF-16 BE with a BOM', utf16(`\uFEFF${TEXT}`).swap16()],
])('%s reads as its text and is written back as the same bytes', (_, bytes) => {
  expect(decode(bytes)).toBe(TEXT);
  expect(Buffer.from(encodeLike(bytes, TEXT))).toEqual(bytes);
});

test('any bytes are either no text, or written back unchanged', () => {
  const start = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf], [0xef, 0xbb, 0x80]);
  const rest = fc.oneof(fc.uint8Array(), fc.string({ unit: 'grapheme' }).map(Buffer.from));
  fc.assert(
    fc.property(start, rest, (mark, more) => {
      const bytes = Buffer.from([...mark, ...more]);
      const text = decode(bytes);
      fc.pre(text !== null);
      expect(Buffer.from(encodeLike(bytes, text))).toEqual(bytes);
    }),
  );
});

/** A node whose one card is these bytes. */
const saved = (hex: string) =>
  Buffer.concat([Buffer.from(node('a', {}, '').trimEnd()), Buffer.from(`0a${hex}0a`, 'hex')]);

test.each([
  ['gbk', '什么是矩阵的秩？::列空间的维数。', 'cab2c3b4cac7bed8d5f3b5c4d6c8a3bf3a3ac1d0bfd5bce4b5c4ceaccafda1a3'],
  [
    'shift_jis',
    '行列のランクとは？::列空間の次元。',
    '8d7397f182cc83898393834e82c682cd81483a3a97f18bf38ad482cc8e9f8cb38142',
  ],
  ['windows-1252', '“Größe”::taille, €', '934772f6df65943a3a7461696c6c652c2080'],
])('a note in %s is named and never written, until it is converted with its history', async (name, card, hex) => {
  const v = vault({ 'kb/a.md': node('a', {}, card) });
  await sit(v).whole(['a'], 's');
  v.write('kb/a.md', saved(hex));
  expect(JSON.parse((await v.run(['due', '--json'])).stdout).unreadable).toMatchObject([
    { path: 'a.md', message: expect.stringContaining('UTF-8') },
  ]);
  expect((await v.refuses(['study', 'a', '--yes'])).code).toBe('unreadable');
  expect((await v.json(['lint', '--fix', '--yes'])).preview).toContain(`It was read as ${name}: `);
  expect(v.read('kb/a.md')).toContain(card);
  expect((await v.json(['show', 'a'])).coverage).toEqual({ seen: 1, total: 1 });
  await v.ok(['undo']);
  expect(v.read('kb/a.md')).toBe(saved(hex).toString());
});

test('--encoding overrides the detector, for notes and banks', async () => {
  const v = vault({
    'kb/a.md': saved('8e748e3a3a73756d6d6572'),
    'problems/bank/b.json': Buffer.from(
      '[{"id": 1, "node": "a", "type": "subjective", "question": "T\x9fr?", "answer": "door"}]',
      'latin1',
    ),
  });
  expect((await v.refuses(['lint', '--fix', '--encoding', 'nonsense'])).code).toBe('usage');
  await v.ok(['lint', '--fix', '--encoding', 'macintosh', '--yes']);
  expect(await v.json(['show', 'a'])).toMatchObject({ cards: [{ front: 'été' }], bank: [{ question: 'Tür?' }] });
});

test.each([
  ['a stray NUL', Buffer.from('# A\n\nsee\0n\n'), 3],
  ['only zeros', Buffer.alloc(64), 1],
  ['UTF-16 without its mark', utf16(TEXT), 1],
])('a note or a bank with %s is named as not text, and no guess converts it', async (_, bytes, line) => {
  const v = vault({ 'kb/a.md': bytes, 'problems/bank/b.json': bytes });
  await v.run(['lint', '--fix', '--yes']);
  const { findings } = JSON.parse((await v.run(['lint', '--json'])).stdout);
  const message = expect.stringContaining(`not text, as line ${line} holds a NUL; expected none. Delete`);
  expect(findings.filter(({ rule }) => rule === 'encoding')).toMatchObject([{ message }, { message }]);
  expect(v.read('kb/a.md')).toBe(bytes.toString());
});

test.each([
  ['new', 'b', '--cards', 'x\0::y'],
  ['add', 'a', '--cards', 'x\0::y'],
  ['add', '--sheet', 'one', 'x\0'],
])('%s %s writes no NUL', async (...line) => {
  const v = vault({ 'kb/a.md': node('a') });
  expect(await v.refuses([...line, '--yes'])).toMatchObject({
    code: 'refused',
    message: expect.stringContaining('NUL'),
  });
});

test('UTF-16 without its mark converts as the finding says', async () => {
  const v = vault({ 'kb/a.md': utf16(node('a', {}, 'été::summer')) });
  expect((await v.run(['lint'])).stdout).toContain('lint --fix --encoding utf-16le');
  await v.ok(['lint', '--fix', '--encoding', 'utf-16le', '--yes']);
  expect(await v.json(['show', 'a'])).toMatchObject({ cards: [{ front: 'été' }] });
});

test.each(['\n', '\r\n', '\r'])('lines that end in %j are counted once each', (end) => {
  const text = ['a', 'b', 'c'].join(end);
  expect([lineEnd(text), lineAt(text, 0), lineAt(text, text.indexOf('c'))]).toEqual([end, 1, 3]);
});
