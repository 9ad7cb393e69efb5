import { expect, it } from 'vitest';
import { node, vault } from '../vault.ts';

it('a YAML bank past the limit is named and not read, until its items are JSON', async () => {
  const question = 'x'.repeat(2_000_000);
  const v = vault({
    'kb/a.md': node('a'),
    'problems/bank/a.yaml': `- {id: 1, node: a, question: ${question}, answer: y}`,
  });
  expect((await v.run(['lint'])).stdout).toMatch(/a.yaml:1.*over 2 million\s+characters/s);
  v.write('problems/bank/a.yaml', JSON.stringify([{ id: 1, node: 'a', type: 'subjective', question, answer: 'y' }]));
  expect((await v.json(['list'])).nodes).toMatchObject([{ bank: 1 }]);
});
