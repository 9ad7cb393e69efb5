import { LstackError } from '../../core/errors.ts';
import type { Quiz } from './flow.ts';
import { hasReasonToCheck, lacksCause, type Phase } from './phase.ts';

const CHECK_REASON = 'Read their reason: if it is wrong, run `proctor grade partial` instead of going on.';

/** The flow's next step, after any marking that the last answer still needs. */
export function nextStep(quiz: Quiz, phase: Phase): string {
  const step = quiz.flow.nextStep(quiz, phase);
  if (phase.name !== 'ready' && phase.name !== 'done') return step;
  if (hasReasonToCheck(quiz)) return `${CHECK_REASON} ${step}`;
  if (!lacksCause(quiz)) return step;
  const verdict = quiz.current?.attempts.at(-1)?.verdict?.verdict;
  return `First mark the miss: \`proctor grade ${verdict} --cause gap|misconception\`. ${step}`;
}

/**
 * Whether the next question can follow without a request for it. Asking a question ends the chance to mark the last
 * answer, and may start a clock.
 */
export function mayGoOn(quiz: Quiz): boolean {
  if (quiz.flow.waitsToBegin(quiz)) return false;
  return quiz.current === null ? quiz.started.offer === undefined : !lacksCause(quiz) && !hasReasonToCheck(quiz);
}

export function outOfOrder(what: string, quiz: Quiz, phase: Phase): LstackError {
  return new LstackError('out_of_order', `${what} ${nextStep(quiz, phase)}`);
}
