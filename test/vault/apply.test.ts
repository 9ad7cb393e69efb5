import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createFile } from '../../src/changes/file-change.ts';
import { applyProposal } from '../../src/vault/write/apply.ts';
import { discardProposal, loadProposal, pendingProposals } from '../../src/vault/write/proposals.ts';
import { folder, TODAY } from '../vault.ts';
import { desk, expectRefusal } from './drafts.ts';

describe('a proposal', () => {
  test('changes nothing until it is applied, then writes its bytes and its evidence', () => {
    const d = desk();
    const picture = Buffer.of(0, 10, 255, 10);
    const id = d.propose([d.edit('a'), createFile('assets/x.png', picture)]);
    expect([d.read('kb/a.md'), d.has('assets'), d.has('log')]).toEqual(['a\n', false, false]);
    expect(d.apply(id)).toEqual({ applied: ['a', 'assets/x.png'], written: ['kb/a.md', 'assets/x.png'], pending: [] });
    expect(d.read('kb/a.md')).toBe('a edited\n');
    expect(fs.readFileSync(d.path('assets/x.png'))).toEqual(picture);
    expect(d.evidence()).toMatchObject([{ v: 1, type: 'applied', day: TODAY, node: 'a', apply: expect.any(String) }]);
  });

  test('applies once, even from a copy loaded earlier and with no file to go stale', () => {
    const d = desk();
    const loaded = loadProposal(d.store, d.propose([{ ...d.edit('a'), writes: [], changes: [] }]));
    applyProposal(d.moment(), loaded);
    expectRefusal(() => applyProposal(d.moment(), loaded), 'refused', 'already applied');
    expect(d.evidence()).toHaveLength(1);
  });

  test('applies the chosen parts, and keeps the rest pending', () => {
    const d = desk();
    const id = d.propose([d.edit('a'), d.edit('b')]);
    expect(d.apply(id, ['b'])).toMatchObject({ applied: ['b'], pending: ['a'] });
    expect(d.read('kb/a.md')).toBe('a\n');
    expectRefusal(() => d.apply(id, ['b']), 'not_found', 'no pending part "b". Choose from: a');
    expect(d.apply(id).applied).toEqual(['a']);
    expect(d.evidence().map((event) => event.node)).toEqual(['b', 'a']);
  });

  test('is refused whole when a chosen file changed, and its other parts can still be applied', () => {
    const d = desk();
    const id = d.propose([d.edit('a'), d.edit('b')]);
    d.write('kb/b.md', 'mine');
    expectRefusal(() => d.apply(id), 'stale', /kb\/b\.md changed.*`lstack again`/);
    expect([d.read('kb/a.md'), d.read('kb/b.md'), d.evidence()]).toEqual(['a\n', 'mine', []]);
    expect(d.apply(id, ['a']).pending).toEqual(['b']);
  });

  test('never creates a file over one that appeared meanwhile', () => {
    const d = desk();
    d.propose([createFile('kb/n.md', 'new')]);
    d.write('kb/n.md', 'mine');
    expectRefusal(() => d.apply(), 'stale', 'kb/n.md');
  });

  test('needs its id when several are pending, and the refusal lists them', () => {
    const d = desk();
    const ids = [d.propose([d.edit('a')]), d.propose([d.edit('b')])];
    expectRefusal(() => d.apply(), 'refused', ids.join('.*'));
  });

  test('replaces one with the same content or the same quiz', () => {
    const d = desk();
    const same = [d.propose([d.edit('a')]), d.propose([d.edit('a')])];
    const [first, second] = ['one', 'two'].map((text) => d.propose([d.edit('b', text)], { quiz: 'q1' }));
    expect(same[0]).toBe(same[1]);
    expect(pendingProposals(d.store)).toEqual([
      { id: same[0], day: TODAY, keys: ['a'], refresh: 'lstack again' },
      { id: second, day: TODAY, keys: ['b'], refresh: 'lstack again', quiz: 'q1' },
    ]);
    expectRefusal(() => d.apply(first), 'refused', 'replaced');
  });

  test('that is discarded, unknown or missing says which', () => {
    const d = desk();
    const id = d.propose([d.edit('a')]);
    expect(discardProposal(d.store)).toBe(id);
    expectRefusal(() => d.apply(id), 'refused', 'was discarded');
    expectRefusal(() => d.apply('../x'), 'not_found', 'No pending proposal has the id');
    expectRefusal(() => d.apply(), 'not_found', 'No proposal is pending');
  });

  test('that was altered on disk is refused, and can be discarded', () => {
    const d = desk();
    const id = d.propose([d.edit('a')]);
    const file = `.lstack/state/proposals/${id}.pack`;
    d.write(file, d.read(file).replaceAll('edited', 'EDITED'));
    expectRefusal(() => d.apply(id), 'unreadable', /damaged.*lstack again/);
    discardProposal(d.store, id);
    expect(pendingProposals(d.store)).toEqual([]);
  });

  test('in a copied vault writes to the copy', () => {
    const [d, copy] = [desk(), folder()];
    d.propose([d.edit('a')]);
    fs.cpSync(d.root, copy.root, { recursive: true });
    applyProposal({ ...copy.context(), today: TODAY }, loadProposal(copy.store));
    expect([d.read('kb/a.md'), copy.read('kb/a.md')]).toEqual(['a\n', 'a edited\n']);
  });
});

describe('undo', () => {
  test('goes back one apply at a time, with the files and folders that each made or removed', () => {
    const d = desk();
    const start = d.kb();
    d.apply(d.propose([d.edit('a')]));
    const middle = d.kb();
    d.apply(d.propose([d.edit('a', 'again'), d.move('kb/old/c.md', 'kb/x/y/c.md')]));
    expect(Object.keys(d.kb())).toEqual(['a.md', 'b.md', 'x', 'x/y', 'x/y/c.md']);
    expect(d.undo().restored).toEqual(['kb/a.md', 'kb/old/c.md', 'kb/x/y/c.md']);
    expect(d.kb()).toEqual(middle);
    d.undo();
    expect(d.kb()).toEqual(start);
    expectRefusal(d.undo, 'not_found', 'no apply to undo');
  });

  test('keeps a folder it made once the learner has put something there', () => {
    const d = desk();
    d.apply(d.propose([createFile('kb/x/n.md', 'new')]));
    d.write('kb/x/mine.md', 'mine');
    d.undo();
    expect(fs.readdirSync(d.path('kb/x'))).toEqual(['mine.md']);
  });

  test("cancels the evidence in a new file under the quiz's name", () => {
    const d = desk();
    const id = d.propose([d.edit('a')], { quiz: 'q1' });
    d.apply(id);
    d.undo();
    const [applied, undone] = d.evidence();
    expect(undone).toMatchObject({ type: 'undone', apply: applied.apply });
    expect(fs.readdirSync(d.path('log/evidence')).map((name) => name.split('.')[0])).toEqual(['q1', 'q1']);
    expectRefusal(() => d.apply(id), 'refused', 'undone');
  });

  test('is refused whole when one of the files changed since', () => {
    const d = desk();
    d.apply(d.propose([d.edit('a'), d.edit('b')]));
    d.write('kb/a.md', 'mine');
    expectRefusal(d.undo, 'stale', 'kb/a.md');
    expect([d.read('kb/a.md'), d.read('kb/b.md')]).toEqual(['mine', 'b edited\n']);
  });

  test('reaches twenty applies back', () => {
    const d = desk();
    for (let i = 1; i <= 22; i++) d.apply(d.propose([d.edit('a', `${i}`)]));
    for (let i = 0; i < 20; i++) d.undo();
    expect(d.read('kb/a.md')).toBe('2');
    expectRefusal(d.undo, 'not_found', 'no apply');
  });
});
