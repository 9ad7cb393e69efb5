import fs from 'node:fs';
import { expect } from 'vitest';
import { createFile, replaceFile } from '../../src/changes/file-change.ts';
import { hashOf } from '../../src/core/digest.ts';
import { applyProposal, undoLatest } from '../../src/vault/write/apply.ts';
import { loadProposal, saveProposal } from '../../src/vault/write/proposals.ts';
import { TODAY, vault } from '../vault.ts';

/** A vault with the nodes a, b and c, and short ways to propose changes to them. */
export function desk(files = {}) {
  const v = vault({ 'kb/a.md': 'a\n', 'kb/b.md': 'b\n', 'kb/old/c.md': 'c\n', ...files });
  const moment = () => ({ ...v.context(), today: TODAY });
  const bytes = (path: string) => fs.readFileSync(v.path(path));
  const d = {
    ...v,
    moment,
    edit: (id: string, text = `${id} edited\n`) => ({
      ...replaceFile(`kb/${id}.md`, bytes(`kb/${id}.md`), text),
      key: id,
      events: [{ type: 'applied', node: id, what: 'study', on: TODAY }],
    }),
    move(from: string, to: string) {
      const [gone, come] = [deleteFile(from, bytes(from)), createFile(to, v.read(from))];
      return { ...come, writes: [...gone.writes, ...come.writes], changes: [...gone.changes, ...come.changes] };
    },
    propose: (parts, more = {}) => saveProposal(moment(), { parts, refresh: 'lstack again', ...more }).id,
    apply: (id?: string, only?: string[]) => applyProposal(moment(), loadProposal(v.store, id), only),
    undo: () => undoLatest(moment()),
    /** Every file and folder under kb/. */
    kb() {
      const names = fs.readdirSync(v.path('kb'), { recursive: true }).sort();
      const content = (path: string) => (fs.statSync(v.path(path)).isFile() ? v.read(path) : 'folder');
      return Object.fromEntries(names.map((name) => [name, content(`kb/${name}`)]));
    },
  };
  return d;
}

export function expectRefusal(work: () => unknown, code: string, words: string | RegExp) {
  expect(work).toThrow(expect.objectContaining({ code, message: expect.stringMatching(words) }));
}

export function deleteFile(path: string, bytes: Uint8Array) {
  const change = { path, kind: 'delete', fields: [], body: [], notes: [] };
  return { key: path, writes: [{ path, before: hashOf(bytes), after: null }], changes: [change], events: [] };
}
