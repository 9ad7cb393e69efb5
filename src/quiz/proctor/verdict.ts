import type { EventOf, QuizEvent } from '../../core/model/quiz-event.ts';
import { drawSpread } from '../../core/schedule/spread.ts';
import { readHedges } from '../marking/hedges.ts';
import { markByRule } from '../marking/mark.ts';
import { fingerprintOf, promptKept, wordingOf } from '../questions/identity.ts';
import { type AskableItem, type Attempt, isWarmUp, type QuizState } from './state.ts';

type Judgement = Pick<EventOf<'verdict'>, 'verdict' | 'by'> & Partial<EventOf<'verdict'>>;

/** The fields by which an event names its question. */
export function about(quiz: QuizState, { item, question }: AskableItem): Omit<EventOf<'asked'>, 'type'> {
  const fingerprint = fingerprintOf(question);
  return { quiz: quiz.started.quiz, item, question: question.id, node: question.node, fingerprint };
}

/** The events that ask a question. The question's text is logged only the first time that this wording is asked. */
export function asking(quiz: QuizState, item: AskableItem): QuizEvent[] {
  const wording = item.unlogged && !item.asked && item.repeat === 0 ? [wordingOf(item.question, item.unlogged)] : [];
  return [...wording, { type: 'asked', ...about(quiz, item) }];
}

/** A verdict on the item's latest attempt. */
export function verdictOn(quiz: QuizState, item: AskableItem, judgement: Judgement): EventOf<'verdict'> {
  return {
    type: 'verdict',
    ...about(quiz, item),
    style: quiz.started.style,
    attempt: item.repeat + item.attempts.length,
    confidence: item.attempts.at(-1)?.confidence,
    hinted: item.hints > 0 || undefined,
    spread: spreadOf(quiz, item, judgement),
    practice: quiz.conduct.practice,
    warm_up: isWarmUp(quiz, item) || undefined,
    concept: item.question.concept,
    parallel: item.parallel,
    plugin_review: item.question.plugin_review,
    prompt: promptKept(item.question, judgement.verdict),
    ...judgement,
  };
}

/** Only an answer that can lengthen an interval needs a spread. A review logs the one behind the intervals that it showed. */
function spreadOf({ conduct, started }: QuizState, item: AskableItem, { verdict }: Judgement): number | undefined {
  if (conduct.practice || item.repeat > 0 || (verdict !== 'correct' && verdict !== 'slip')) return undefined;
  return item.intervals?.spread ?? drawSpread(item.question.id, started.day);
}

/** A rule's verdict on an attempt. Null if it needs a judge. */
export function ruleOn(
  { conduct }: QuizState,
  { question }: AskableItem,
  { text }: Attempt,
): ReturnType<typeof markByRule> {
  const bare = conduct.confidence === 'wording' ? readHedges(text, question.answer ?? '').bare : text;
  return markByRule(question, text) ?? markByRule(question, bare);
}
