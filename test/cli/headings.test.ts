import { expect, test } from 'vitest';
import { CachedNodes } from '../../src/vault/read/cached-nodes.ts';
import { openVault } from '../../src/vault/read/open.ts';
import { deck, NEW, node, vault } from '../vault.ts';
import { site } from '../web/site.ts';

const PASSED = { status: 'reviewing', passes_in_a_row: 1, last_result: '3/3', next_review: '2026-03-20' };
const BANK = JSON.stringify([{ id: 'q', node: 'unit', type: 'subjective', question: 'Why?', answer: 'Because' }]);
const ids = (entries) => entries.map(({ id }) => id);

function course(files = {}) {
  return vault({
    'kb/unit.md': '---\nexam_date: 2026-05-01\n---\n# Unit\n\n## Summary\n',
    'kb/unit/part.md': '# Part\n',
    'kb/unit/part/a.md': node('a', PASSED, deck('a', 8)),
    'kb/unit/b.md': node('b', PASSED, deck('b', 8)),
    ...files,
  });
}

test('headings leave a finished branch finished, in every count', async () => {
  const v = course();
  const counts = { new: 0, learning: 0, reviewing: 2, mastered: 0 };
  const progress = await v.json(['progress']);
  expect([progress.status_counts, progress.syllabus[0].counts]).toEqual([counts, counts]);
  expect((await v.json(['plan'])).exams[0].status_counts).toEqual(counts);
  expect((await v.json(['due'])).totals).toMatchObject({ frontier: 0, blocked: 0 });
  expect(await v.ok([])).not.toContain('ready to learn');
  expect(await v.ok(['list'])).toMatch(/unit +Unit +heading/);
  expect(await v.ok(['show', 'unit'])).toMatch(/Status +heading/);
  await v.ok(['build']);
  expect(v.read('kb/index.md')).toContain('4 nodes · new 0 · learning 0 · reviewing 2 · mastered 0 · headings 2');
  expect(v.read('kb/today.md')).toContain('## Frontier (0)');
  expect(v.read('kb/graph.md')).not.toContain(':::new');
  for (const address of ['/node/unit', '/search?q=unit']) {
    const page = await site(v).text(address);
    expect(page).toContain('status-heading');
    expect(page).not.toContain('status-new');
  }
  const started = await v.json(['proctor', 'start', '--style', 'unit', '--no-fresh']);
  expect(started).toMatchObject({ partial: false, new_nodes: [] });
});

test('a bank item makes a heading a topic, also for a server that keeps the nodes', async () => {
  const v = course();
  const kept = new CachedNodes(v.store);
  const hasItems = () => {
    const { tree } = openVault({ ...v.context(), kept });
    return tree.hasBankItems(tree.find('unit'));
  };
  const before = hasItems();
  v.write('problems/bank/b.json', BANK);
  expect([before, hasItems()]).toEqual([false, true]);
  kept.close();
  expect(ids((await v.json(['due'])).frontier)).toEqual(['unit']);
  expect((await v.json(['progress'])).status_counts.new).toBe(1);
  expect((await v.json(['plan'])).exams[0]).toMatchObject({ status_counts: { new: 1 }, fits: true });
});

test('a prerequisite that names a heading waits for the topics under it', async () => {
  const v = course({
    'kb/unit/part/c.md': node('c', NEW),
    'kb/next.md': node('next', { ...NEW, prereqs: ['unit'], exam_date: '2026-05-01' }),
  });
  expect(await v.json(['due'])).toMatchObject({
    frontier: [{ id: 'c', unlocks: 1 }],
    blocked: [{ id: 'next', needs: [{ id: 'unit', status: 'new', heading: true }] }],
  });
  expect(await v.ok(['due'])).toContain('needs unit (all its topics)');
  const { goal } = await v.json(['plan', 'next']);
  expect(goal).toMatchObject({ steps: [{ id: 'c' }, { id: 'next', needs: ['unit'] }], takes_longer: false });
  expect((await v.json(['plan'])).exams[0]).toMatchObject({ to_start: 2, fits: true });
  expect((await v.refuses(['set', 'c', 'prereqs=next'])).message).toContain('c → next → unit → c');
  await v.ok(['record', 'c', '--result', 'pass', '--yes']);
  expect(ids((await v.json(['due'])).frontier)).toEqual(['next']);
});

test('a node that names the heading above it waits only for what that needs from outside', async () => {
  const v = vault({
    'kb/basics.md': node('basics', NEW),
    'kb/unit.md': '---\nprereqs: [basics, a]\n---\n',
    'kb/unit/a.md': node('a', { ...NEW, prereqs: ['unit'] }),
    'kb/unit/b.md': node('b', { ...NEW, prereqs: ['unit'] }),
  });
  const needs = [{ id: 'basics', status: 'new' }];
  expect((await v.json(['due'])).blocked).toMatchObject([{ needs }, { needs }]);
  expect(await v.ok(['lint'])).not.toContain('cycle');
  await v.ok(['record', 'basics', '--result', 'pass', '--yes']);
  expect(ids((await v.json(['due'])).frontier)).toEqual(['a', 'b']);
});

test('the dojo asks about the topics under a heading', async () => {
  const v = course();
  await v.ok(['proctor', 'start', 'unit', '--style', 'dojo', '--no-fresh']);
  expect((await v.json(['proctor', 'next'])).prompt).toMatch(/Question [ab]-/);
});
