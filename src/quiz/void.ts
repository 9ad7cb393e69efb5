import { LstackError } from '../core/errors.ts';
import type { Planned } from '../core/quiz-event.ts';
import { editionOf } from './identity.ts';
import { outOfOrder } from './next-step.ts';
import { type AskableItem, nodeOf, type Quiz } from './state.ts';
import type { Step } from './steps.ts';
import { about } from './verdict.ts';

/** Drops the question asked last, and opens a parallel one where there is one to be had. */
export function voidQuestion({ reason, faulty }: { reason?: string; faulty?: boolean }): Step {
  return (quiz, phase) => {
    const item = quiz.current;
    if (item === null || item.voided) throw outOfOrder('There is no question to void.', quiz, phase);
    if (item.attempts.length > 0 && !reason?.trim()) {
      throw new LstackError('refused', 'That question has been answered. Say why it should not count, with --reason.');
    }
    return [
      {
        type: 'voided',
        ...about(quiz, item),
        reason,
        faulty: faulty ? editionOf(item.question) : undefined,
        cancels: item.attempts.flatMap(({ verdict }) => verdict?.id ?? []),
        opens: parallelTo(quiz, item),
      },
    ];
  };
}

function parallelTo(quiz: Quiz, item: AskableItem): Planned | undefined {
  const used = new Set(quiz.items.map(({ question }) => question?.id));
  const spare = quiz.started.spares.find(({ id, node }) => node === item.question.node && !used.has(id));
  if (item.slot !== undefined) return { slot: item.slot, parallel: item.parallel };
  if (spare !== undefined) return { question: spare };
  const brief = nodeOf(quiz, item)?.spare_brief ?? null;
  return brief === null ? undefined : { slot: { node: item.question.node, brief } };
}
