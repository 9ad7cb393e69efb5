import fs from 'node:fs';
import { expect, test } from 'vitest';
import { createFile } from '../../src/changes/file-change.ts';
import { hashOf } from '../../src/core/digest.ts';
import { DiskStore } from '../../src/disk/store.ts';
import { listFiles } from '../../src/vault/read/list-files.ts';
import { writeFile } from '../../src/vault/write/file.ts';
import { tempDir } from '../vault.ts';
import { desk, expectRefusal } from './drafts.ts';

test.each([
  'sources/x.md',
  'Notes/deep/x.md',
  'problems/ATTEMPTS/x.md',
  'sources./x.md',
  'notes',
  '.git/config',
  'kb/../sources/x.md',
  'kb\\..\\notes\\x.md',
  'kb/\0.md',
  '',
])('nothing writes to %j', (path) => {
  const d = desk();
  expectRefusal(() => writeFile(d.store, path, 'x'), 'refused', 'Will not write');
  expectRefusal(() => d.propose([createFile(path, 'x')]), 'refused', 'Will not write');
});

test('nothing writes outside the vault by an absolute path or by ..', () => {
  const [d, outside] = [desk(), tempDir()];
  for (const path of [`${outside}/x.md`, `../${outside.split('/').at(-1)}/x.md`]) {
    expectRefusal(() => writeFile(d.store, path, 'x'), 'refused', 'not a plain path');
  }
  expect(fs.readdirSync(outside)).toEqual([]);
});

test.each(['kb/notes/x.md', 'kb/sources.md', 'sources-2/x.md', 'problems/x.md', 'kb/..a b?.md'])(
  '%s is an ordinary place',
  (path) => {
    const d = desk();
    writeFile(d.store, path, 'x');
    expect(d.read(path)).toBe('x');
  },
);

test.each(['log/evidence/x.jsonl', '.lstack/state/x'])('a proposal cannot write %s', (path) => {
  const d = desk();
  expectRefusal(() => d.propose([createFile(path, 'x')]), 'refused', 'leaves alone');
});

test("no link leads a write out of the vault or into the learner's folders", () => {
  const [d, outside] = [desk({ 'sources/s.md': 's', 'library/n.md': 'n' }), tempDir()];
  fs.symlinkSync(outside, d.path('kb/out'));
  fs.symlinkSync(`${outside}/missing.md`, d.path('kb/dangling.md'));
  fs.symlinkSync('../sources', d.path('kb/in'));
  fs.symlinkSync('../sources/s.md', d.path('kb/s.md'));
  fs.symlinkSync('library', d.path('notes'));
  for (const path of ['kb/out/new/x.md', 'kb/dangling.md', 'kb/in/x.md', 'kb/s.md', 'library/n.md']) {
    expectRefusal(() => writeFile(d.store, path, 'x'), 'refused', path);
  }
  expect([fs.readdirSync(outside), fs.readdirSync(d.path('sources'))]).toEqual([[], ['s.md']]);
});

test('a link made after the preview is caught by the apply', () => {
  const [d, outside] = [desk(), tempDir()];
  d.propose([createFile('kb/x/n.md', 'x')]);
  fs.symlinkSync(outside, d.path('kb/x'));
  expectRefusal(d.apply, 'refused', 'out of the vault');
});

test('a linked file is written through its link, and is never deleted', () => {
  const d = desk({ 'common/l.md': 'l\n' });
  fs.symlinkSync('../common/l.md', d.path('kb/l.md'));
  d.apply(d.propose([d.edit('l')]));
  expect(d.read('common/l.md')).toBe('l edited\n');
  d.undo();
  expect([fs.readlinkSync(d.path('kb/l.md')), d.read('common/l.md')]).toEqual(['../common/l.md', 'l\n']);
  expectRefusal(() => d.propose([d.move('kb/l.md', 'kb/m.md')]), 'refused', 'is a link');
});

test('a vault opened through a link can be written', () => {
  const [d, link] = [desk(), `${tempDir()}/vault`];
  fs.symlinkSync(d.root, link);
  writeFile(new DiskStore(link), 'kb/a.md', 'x');
  expect(d.read('kb/a.md')).toBe('x');
});

test('modes survive an edit, a move and their undo', () => {
  const d = desk();
  const modes = (...paths) => paths.map((path) => fs.statSync(d.path(path)).mode & 0o777);
  fs.chmodSync(d.path('kb/a.md'), 0o666);
  fs.chmodSync(d.path('kb/b.md'), 0o600);
  d.apply(d.propose([d.edit('a'), d.move('kb/b.md', 'kb/z.md')]));
  expect(modes('kb/a.md', 'kb/z.md')).toEqual([0o666, 0o600]);
  d.undo();
  expect(modes('kb/a.md', 'kb/b.md')).toEqual([0o666, 0o600]);
});

test('a read-only file stops the whole apply, which works once the file is writable', () => {
  const d = desk();
  d.propose([d.edit('a'), d.edit('b')]);
  fs.chmodSync(d.path('kb/b.md'), 0o444);
  expectRefusal(d.apply, 'write_failed', 'kb/b.md: it is read-only');
  expectRefusal(() => writeFile(d.store, 'kb/b.md', 'x'), 'write_failed', 'read-only');
  expect([d.read('kb/a.md'), d.read('kb/b.md')]).toEqual(['a\n', 'b\n']);
  fs.chmodSync(d.path('kb/b.md'), 0o644);
  expect(d.apply().applied).toEqual(['a', 'b']);
});

test('a folder in the way of a file, or a file in the way of a folder, is named', () => {
  const d = desk();
  expectRefusal(() => writeFile(d.store, 'kb/old', 'x'), 'write_failed', 'kb/old: a folder');
  expectRefusal(() => writeFile(d.store, 'kb/a.md/x.md', 'x'), 'write_failed', 'a file stands');
});

test('tidying the proposals deletes nothing through a link', () => {
  const d = desk({ '.lstack/state/proposals/left.pack': '' });
  fs.symlinkSync('../../../kb/b.md', d.path('.lstack/state/proposals/link.pack'));
  d.propose([d.edit('a')]);
  expect([d.has('.lstack/state/proposals/left.pack'), d.read('kb/b.md')]).toEqual([false, 'b\n']);
});

test('a journal that came with the vault cannot write into .git', () => {
  const steps = [{ path: '.git/config', before: null, after: hashOf('x') }];
  const d = desk({
    '.lstack/state/staging/forward.json': JSON.stringify({ steps, emptied: [], created: [] }),
    '.lstack/state/staging/0.new': 'x',
  });
  expectRefusal(() => d.store.recover(), 'unreadable', 'is damaged');
  expect(d.has('.git')).toBe(false);
});

test('a folder that links lead to is listed once, and a link to what holds the vault is not followed', () => {
  const [d, outside] = [desk({ 'shared/s.md': '' }), tempDir()];
  fs.writeFileSync(`${outside}/o.md`, '');
  const links = { up: '..', above: '../..', loop: '.', first: '../shared', second: '../shared', out: outside };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, d.path(`kb/${name}`));
  fs.symlinkSync(d.path('kb'), `${outside}/back`);
  expect(listFiles(d.store, 'kb').files.sort()).toEqual([
    'kb/a.md',
    'kb/b.md',
    'kb/first/s.md',
    'kb/old/c.md',
    'kb/out/o.md',
  ]);
});
