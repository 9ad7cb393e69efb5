import type { Question } from '../../../core/question.ts';
import type { Sureness, Verdict } from '../../../core/quiz-event.ts';
import { QUIZ_WORDS } from '../../../locales/quiz.ts';
import { leadLanguage } from '../../../locales/wording.ts';
import { isMiss } from '../../../progress/history.ts';
import { keyOf } from '../../marking/mark.ts';
import { liveItems, nodeOf, type Quiz } from '../../state.ts';
import { firstTries } from '../../tally.ts';

/** How one question went at the first try. */
export interface Outcome {
  number: number;
  node: string | null;
  node_title: string;
  prompt: string;
  given: string;
  key: string | null;
  explanation: string | null;
  verdict: Verdict;
  hinted: boolean;
  confidence: Sureness | null;
  /** Null if they were not asked. */
  sure: boolean | null;
  /** Null unless it is a miss that the judge has marked. To pass is not to know. */
  cause: 'gap' | 'misconception' | null;
}

const SURE: readonly Sureness[] = [3, 4, 'sure', 'high', 'medium'];

export function outcomesOf(quiz: Quiz): Outcome[] {
  const live = liveItems(quiz);
  return firstTries(quiz).map(({ item, answer: { node, verdict, hinted, confidence, cause } }) => ({
    number: live.indexOf(item) + 1,
    node,
    node_title: nodeOf(quiz, item)?.title ?? '',
    prompt: promptOf(quiz, item.question),
    given: item.attempts[0]?.text ?? '',
    key: keyOf(item.question),
    explanation: item.question.explanation ?? null,
    verdict,
    hinted: hinted === true,
    confidence: confidence ?? null,
    sure: confidence === undefined ? null : SURE.includes(confidence),
    cause: isMiss(verdict) ? (cause ?? (verdict === 'skipped' ? 'gap' : null)) : null,
  }));
}

/** A term alone is no question. It is put in one language, since it may go on one line or on a card. */
export function promptOf(quiz: Quiz, { origin, prompt }: Question): string {
  return origin === 'term' ? QUIZ_WORDS[leadLanguage(quiz.started.language)].define(prompt) : prompt;
}

/** Worst first: those they were sure of, then misconceptions, then whole misses before partial ones. */
export function missesOf(outcomes: readonly Outcome[]): Outcome[] {
  const weight = ({ sure, cause, verdict }: Outcome): number =>
    4 * Number(sure === true) + 2 * Number(cause === 'misconception') + Number(verdict !== 'partial');
  return outcomes.filter(({ verdict }) => isMiss(verdict)).sort((a, b) => weight(b) - weight(a));
}
