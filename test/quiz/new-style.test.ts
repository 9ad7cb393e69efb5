import { expect, test, vi } from 'vitest';
import type { Style } from '../../src/quiz/styles/style.ts';
import { chooser } from '../../src/web/quiz/chooser.ts';
import { labelIn } from '../../src/web/quiz/controls.ts';
import { sit, vaultOf } from './sit.ts';

vi.mock('../../src/quiz/styles/styles.ts', async (original) => {
  const { PLAIN_CONDUCT } = await import('../../src/quiz/styles/style.ts');
  const firstThree: Style = {
    name: 'first-three',
    takes: ['node'],
    compose: ({ node }, { stock }) => ({
      title: 'First three',
      scope: node,
      conduct: PLAIN_CONDUCT,
      items: stock
        .deck(node)
        .slice(0, 3)
        .map((question) => ({ question })),
      spares: [],
      fresh: false,
      notes: [],
    }),
    debrief: () => ({ lines: ['Those were the first three.'] }),
  };
  const list = await original();
  list.STYLES.push(firstThree);
  return list;
});

test('a style that is only added to the list can be sat and scored', async () => {
  expect(await sit(vaultOf({ a: 5 })).whole(['a', '--style', 'first-three'], '++-')).toMatchObject({
    nodes: [{ result: '2/3' }],
    debrief: ['Those were the first three.'],
  });
});

test('a style that is only added to the list is offered on the quiz page', async () => {
  expect(String(await chooser(labelIn('en'), new URLSearchParams(), []))).toContain('value="first-three"');
});
