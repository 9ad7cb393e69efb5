import { expect, it } from 'vitest';
import { node, vault } from '../vault.ts';

const TEXT = 'Où est $x$, 你好?::`là`';
const ADD = ['add', 'a', '--cards', '-', '--yes', '--text-file', 'text.txt'];
const utf16 = () => Buffer.from(`\uFEFF${TEXT}\r\n`, 'utf16le');

it.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a byte order mark', Buffer.from(`\uFEFF${TEXT}\r\n`)],
  ['UTF-16', utf16()],
  ['big-endian UTF-16', utf16().swap16()],
])('reads - from a file in %s', async (_, bytes) => {
  const v = vault({ 'kb/a.md': node('a', {}, '') });
  v.write('text.txt', bytes);
  await v.ok(ADD, { input: '???' });
  expect(v.read('kb/a.md').split('\n')).toContain(TEXT);
});

it('refuses a file that is missing, in another encoding, or read by nothing', async () => {
  const v = vault({ 'kb/a.md': node('a') });
  expect((await v.refuses(ADD)).code).toBe('not_found');
  v.write('text.txt', Buffer.from('café::coffee', 'latin1'));
  expect((await v.refuses(ADD)).message).toContain('Save it as UTF-8');
  expect((await v.refuses(['wrap-up', '--text-file', 'text.txt'])).message).toContain('Give - where');
});
