import { expect, test } from 'vitest';
import { sit, vaultOf } from '../quiz/sit.ts';
import { site } from '../web/site.ts';

async function tested() {
  const v = vaultOf({ a: 11, b: 2 });
  v.write(
    'problems/bank/b.json',
    JSON.stringify([{ id: 'q', node: 'b', type: 'subjective', question: 'Q', answer: 'A' }]),
  );
  const { nodes, proposal } = await sit(v).whole(['a'], '++++-');
  await v.ok(['apply', proposal]);
  return { v, line: nodes[0].line };
}

test('coverage counts the stored questions that were answered, and follows edits', async () => {
  const { v } = await tested();
  expect((await v.json(['list'])).nodes.map(({ coverage }) => coverage)).toEqual([
    { seen: 5, total: 11 },
    { seen: 0, total: 3 },
  ]);
  v.write('kb/a.md', `${v.read('kb/a.md')}\nOne more::card\n`);
  expect((await v.json(['show', 'a', '--no-cards'])).coverage).toEqual({ seen: 5, total: 12 });
});

test('coverage stands beside the status in the terminal, the index and the pages', async () => {
  const { v, line } = await tested();
  expect(line).toContain('5 of 11 cards seen');
  for (const args of [['list'], ['show', 'a', '--no-cards']]) {
    expect(await v.ok(args)).toContain('reviewing, 5 of 11 cards seen');
  }
  expect(v.read('kb/index.md')).toContain('- [About a](a.md): reviewing, 5 of 11 cards seen');
  for (const path of ['/node/a', '/search?q=about', '/graph']) {
    expect(await site(v).text(path), path).toMatch(/5 of 11 cards seen|5\/11/);
  }
  expect(await site(v).text('/')).toContain('0 of 3 cards seen');
});
