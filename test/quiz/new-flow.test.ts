import { expect, test, vi } from 'vitest';
import { openQuiz, turnOf } from '../../src/actions/proctor/play.ts';
import { takeStep } from '../../src/actions/proctor/take-step.ts';
import { FLOWS } from '../../src/quiz/flows/flows.ts';
import { inTurn } from '../../src/quiz/flows/in-turn/in-turn.ts';
import type { Flow } from '../../src/quiz/proctor/flow.ts';
import { itemNumbered, newItem } from '../../src/quiz/proctor/state.ts';
import { COMMON_STEPS, refuse } from '../../src/quiz/proctor/steps.ts';
import { about } from '../../src/quiz/proctor/verdict.ts';
import type { Style } from '../../src/quiz/styles/style.ts';
import { keyOf } from '../vault.ts';
import { sit, vaultOf } from './sit.ts';

// The style's plan is a pool: one question of each node.
vi.mock('../../src/quiz/styles/styles.ts', async (original) => {
  const { PLAIN_CONDUCT } = await import('../../src/quiz/styles/style.ts');
  const style: Style = {
    name: 'climb',
    takes: [],
    compose: (_, { tree, stock }) => ({
      title: 'Climb',
      scope: null,
      conduct: PLAIN_CONDUCT,
      items: tree.nodes.map((node) => ({ question: stock.deck(node)[0] })),
      spares: [],
      fresh: false,
      notes: [],
    }),
  };
  const list = await original();
  list.STYLES.push(style);
  return list;
});

/** Skips a node after each right answer, and stops at a miss. Its finish gives the nodes that were known a confidence. */
const flow: Flow = {
  ...inTurn,
  name: 'climb',
  runs: (start) => start.style === 'climb',
  afterEvent(quiz, event) {
    if (event.type === 'started') quiz.items.length = 1;
    const next = event.type === 'verdict' && event.verdict === 'correct' && quiz.started.items[event.item + 1];
    if (next) quiz.items.push(newItem(next, event.item + 2));
  },
  steps: { ...COMMON_STEPS, hint: refuse('refused', 'A climb gives no hints.') },
  findings: (quiz, threshold) =>
    inTurn.findings(quiz, threshold).map(({ line, propose, ...tally }) => {
      if (tally.correct === 0) return { ...tally, line: 'Start here.' };
      const outcome = (node) => ({ fields: { ...node.fields, confidence: 4 }, reasons: {}, notes: [] });
      return {
        ...tally,
        result: null,
        propose: ({ node }) => ({ line: 'Known.', outcome: outcome(node), events: [] }),
      };
    }),
};

FLOWS.unshift(flow);

async function climbing() {
  const v = vaultOf({ a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1 });
  await sit(v).start('--style', 'climb');
  return { v, q: sit(v) };
}

test('a flow that is only added to the list picks each question from the answers so far', async () => {
  const { v, q } = await climbing();
  expect((await q.play('++')).map(({ node }) => node)).toEqual(['a', 'c']);
  expect(await q.next()).toMatchObject({ node: 'e', number: 3, total: 3 });
  expect(turnOf(openQuiz(v.context(), {})).prompt.field).toMatchObject({ kind: 'answer' });
  expect((await q.refuses('hint')).message).toBe('A climb gives no hints.');
  expect(await q.step('skip')).toMatchObject({ phase: 'done' });
});

test('its finish proposes its own change', async () => {
  const { v, q } = await climbing();
  await q.play('+-');
  expect((await q.step('finish', '--yes')).nodes).toMatchObject([
    { id: 'a', line: expect.stringMatching(/^Known\./) },
    { id: 'c', line: 'Start here.' },
  ]);
  expect(v.read('kb/a.md')).toContain('confidence: 4');
  expect(v.read('kb/c.md')).not.toContain('confidence: 4');
});

test.each(['standard', 'review', 'mock'])(
  'voiding an earlier question of a %s leaves the open one open',
  async (name) => {
    const v = vaultOf({ a: 6 });
    const q = sit(v);
    await q.start('a', '--style', name);
    await q.answer(keyOf((await q.next()).prompt));
    const open = await q.next();
    takeStep(v.context(), (quiz) => [{ type: 'voided', ...about(quiz, itemNumbered(quiz, 1)), cancels: [] }]);
    expect(await q.step('status')).toMatchObject({ phase: 'question', question: { id: open.id, number: 1 } });
  },
);
