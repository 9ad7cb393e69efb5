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
  expect(Buffer.from(encode('kb/a.md', text, encoding))).toEqual(bytes);
});

test.each([
  [
    'gbk',
    '# 线性代数\n\n什么是矩阵的秩？::列空间的维数。',
    '2320cfdfd0d4b4facafd0a0acab2c3b4cac7bed8d5f3b5c4d6c8a3bf3a3ac1d0bfd5bce4b5c4ceaccafda1a3',
  ],
  ['gbk', '# 堆', '2320b6d1'],
  ['gbk', '# 二叉树', '2320b6feb2e6caf7'],
  ['gbk', '用DFS求SCC的方法', 'd3c3444653c7f3534343b5c4b7bdb7a8'],
  [
    'big5',
    '# 線性代數\n\n什麼是矩陣的秩？::行空間的維數。',
    '2320bd75a9caa54ebcc60a0aa4b0bbf2ac4faf78b07daabaafb4a1483a3aa6e6aac5b6a1aababafbbcc6a143',
  ],
  ['big5', '# 資料結構', '2320b8eaaec6b5b2ba63'],
  [
    'shift_jis',
    '# 線形代数\n\n行列のランクとは？::列空間の次元。',
    '232090fc8c6091e390940a0a8d7397f182cc83898393834e82c682cd81483a3a97f18bf38ad482cc8e9f8cb38142',
  ],
  ['shift_jis', '# ソート', '2320835c815b8367'],
  [
    'euc_kr',
    '# 선형대수\n\n행렬의 계수는?::열공간의 차원이다.',
    '2320bcb1c7fcb4ebbcf60a0ac7e0b7c4c0c720b0e8bcf6b4c23f3a3abfadb0f8b0a3c0c720c2f7bff8c0ccb4d92e',
  ],
  ['cp1252', '¬¬p, ‘é’', 'acac702c2091e992'],
  ['cp1252', 'It’s 20°C', '49749273203230b043'],
  ['cp1252', 'INFORMAÇÃO, ações', '494e464f524d41c7c34f2c2061e7f56573'],
  ['cp1252', '¿Qué? «\xa0Été\xa0» à 5 µm', 'bf5175e93f20aba0c974e9a0bb20e0203520b56d'],
  ['cp1252', 'Größe, ¬p, päättää', '4772f6df652c20ac702c2070e4e47474e4e4'],
])('a note that Notepad saved as %s reads as %j and keeps its bytes through a write', (_, body, hex) => {
  const saved = (status) => Buffer.concat([Buffer.from(`---\nstatus: ${status}\n---\n`), Buffer.from(hex, 'hex')]);
  const { text, encoding } = decode(saved('new'));
  expect(text).toBe(`---\nstatus: new\n---\n${body}`);
  expect(Buffer.from(encode('kb/a.md', text.replace('new', 'learning'), encoding))).toEqual(saved('learning'));
});

test('an unknown encoding shows as unreadable characters, not as other letters, and is never written', () => {
  const { text, encoding } = decode(Buffer.from('2320cbe8ede5e9ede0ff20e0ebe3e5e1f0e0', 'hex'));
  expect(text).toMatch(/^# [\uFFFD ]+$/);
  expect(() => encode('kb/a.md', text, encoding)).toThrow(/save it as UTF-8/);
});

test('any bytes are written back unchanged, or the write is refused', () => {
  const start = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf], [45, 0, 45, 0]);
  fc.assert(
    fc.property(start, fc.uint8Array(), (mark, rest) => {
      const bytes = Buffer.from([...mark, ...rest]);
      const { text, encoding } = decode(bytes);
      if (encoding.damaged) expect(() => encode('kb/a.md', text, encoding)).toThrow(/^kb\/a.md .* save it as UTF-8/);
      else expect(Buffer.from(encode('kb/a.md', text, encoding))).toEqual(bytes);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('one bad byte does not turn UTF-8 into a legacy encoding', () => {
  expect(decode(Buffer.concat([Buffer.from('# 线性代数'), Buffer.from([0xff])])).text).toBe('# 线性代数\uFFFD');
});

test('a character that a legacy file cannot hold is refused by name', () => {
  expect(() => encode('kb/a.md', '→', decode(Buffer.from([0x63, 0xe9])).encoding)).toThrow(/^kb\/a.md .* no "→"/);
});

test.each(['\n', '\r\n', '\r'])('lines that end in %j are counted once each', (end) => {
  const text = ['a', 'b', 'c'].join(end);
  expect([lineEnd(text), lineAt(text, 0), lineAt(text, text.indexOf('c'))]).toEqual([end, 1, 3]);
});
