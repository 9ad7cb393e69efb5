import { holderOf, isFreshId } from '../../../core/model/card-id.ts';
import type { Question } from '../../../core/model/question.ts';
import type { Sureness, Verdict } from '../../../core/model/verdict.ts';
import { QUIZ_WORDS } from '../../../locales/quiz.ts';
import { leadLanguage } from '../../../locales/wording.ts';
import { XP } from '../../../progress/achievements.ts';
import { isMiss } from '../../../progress/history.ts';
import { clearLetterOf, letterOf } from '../../marking/choice.ts';
import { keyOf } from '../../marking/mark.ts';
import { phaseInTurn } from '../../proctor/phase.ts';
import { type AskableItem, liveItems, nodeOf, type QuizState } from '../../proctor/state.ts';
import { firstTries, scoreOf } from '../../proctor/tally.ts';
import type { NewCard } from '../style.ts';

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
  /** Null unless it is a miss that the judge has marked. A skipped question counts as a gap. */
  cause: 'gap' | 'misconception' | null;
}

const SURE: readonly Sureness[] = [3, 4, 'sure', 'high', 'medium'];

export function outcomesOf(quiz: QuizState): Outcome[] {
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

/** Turns a bare term into a request to define it, in one language only, so that it fits on a line or a card. */
function promptOf(quiz: QuizState, { origin, prompt }: Question): string {
  return origin === 'term' ? QUIZ_WORDS[leadLanguage(quiz.started.language)].define(prompt) : prompt;
}

/** Worst first: those they were sure of, then misconceptions, then whole misses before partial ones. */
export function missesOf(outcomes: readonly Outcome[]): Outcome[] {
  const weight = ({ sure, cause, verdict }: Outcome): number =>
    4 * Number(sure === true) + 2 * Number(cause === 'misconception') + Number(verdict !== 'partial');
  return outcomes.filter(({ verdict }) => isMiss(verdict)).sort((a, b) => weight(b) - weight(a));
}

/** A slip is no miss, and a question that needs its figure makes no card. */
export function cardsForMisses(quiz: QuizState): NewCard[] {
  return firstTries(quiz).flatMap(({ item, answer }) => {
    const { question } = item;
    const { node, origin, bank } = question;
    if (!isMiss(answer.verdict) || node === null || hasCard(item) || bank?.needs_assets) return [];
    const sides = sidesOf({ ...question, prompt: promptOf(quiz, question) });
    return [{ node, ...sides, generated: origin === 'fresh' || bank?.source === 'ai_generated' }];
  });
}

/** A question that rewords a card needs no new card. */
function hasCard({ question, parallel = '' }: AskableItem): boolean {
  return question.origin === 'card' || (holderOf(parallel) === question.node && !isFreshId(parallel));
}

/** In the forms that read back as a choice, or as true or false. */
function sidesOf({
  prompt,
  answer,
  options,
  right = [],
  right_as_text,
  explanation,
}: Question): Pick<NewCard, 'front' | 'back'> {
  if (options === undefined) return { front: prompt, back: answer ?? '' };
  // An unclear key is written as unclear, so that lint reports it.
  const key = right.map((place) => (right_as_text ? letterOf(place) : clearLetterOf(place, options)));
  return {
    front: [prompt, ...options.map((option, place) => `${letterOf(place)}. ${option}`)].join('\n'),
    back: `${key.join(', ')}\n${explanation ?? ''}`.trim(),
  };
}

export const BAR_PERCENT = 85;

export function reachesBar({ correct, total }: { correct: number; total: number }): boolean {
  return total > 0 && correct * 100 >= total * BAR_PERCENT;
}

export function isComplete(quiz: QuizState): boolean {
  return phaseInTurn(quiz).name === 'done';
}

/** A quiz that was stopped early never passes, whatever its score so far. */
export function hasPassed(quiz: QuizState): boolean {
  return isComplete(quiz) && reachesBar(scoreOf(quiz));
}

export function bonusOf(quiz: QuizState): number {
  return hasPassed(quiz) && quiz.conduct.min_answers !== null ? XP.unit : 0;
}
