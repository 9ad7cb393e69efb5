import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, encode } from '../../src/markdown/encoding.ts';
import { lineAt, lineEnd } from '../../src/markdown/lines.ts';

const TEXT = '---\nid: café\n---\n# “Größe” €\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a BOM', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16 LE with a BOM', utf16(`\uFEFF${TEXT}`)],
  ['UTF-16 BE with a BOM', utf16(`\uFEFF${TEXT}`).swap16()],
  ['UTF-16 LE', utf16(TEXT)],
  ['UTF-16 BE', utf16(TEXT).swap16()],
  ['Windows-1252', Buffer.from('---\nid: caf\xE9\n---\n# \x93Gr\xF6\xDFe\x94 \x80\n', 'latin1')],
])('%s reads as its text and is written back as the same bytes', (_, bytes) => {
  const { text, encoding } = decode(new Uint8Array(bytes));
  expect(text).toBe(TEXT);
  expect(Buffer.from(encode(text, encoding))).toEqual(bytes);
});

test('any bytes are written back unchanged, or the write is refused', () => {
  const start = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf], [45, 0, 45, 0]);
  fc.assert(
    fc.property(start, fc.uint8Array(), (mark, rest) => {
      const bytes = Buffer.from([...mark, ...rest]);
      const { text, encoding } = decode(bytes);
      if (encoding.damaged) expect(() => encode(text, encoding)).toThrow(/save it as UTF-8/);
      else expect(Buffer.from(encode(text, encoding))).toEqual(bytes);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('one bad byte does not turn UTF-8 into a legacy encoding', () => {
  expect(decode(Buffer.concat([Buffer.from('# 线性代数'), Buffer.from([0xff])])).text).toBe('# 线性代数\uFFFD');
});

test('a character that a legacy file cannot hold is refused by name', () => {
  expect(() => encode('→', decode(Buffer.from([0x63, 0xe9])).encoding)).toThrow(/no "→"/);
});

test.each(['\n', '\r\n', '\r'])('lines that end in %j are counted once each', (end) => {
  const text = ['a', 'b', 'c'].join(end);
  expect([lineEnd(text), lineAt(text, 0), lineAt(text, text.indexOf('c'))]).toEqual([end, 1, 3]);
});
