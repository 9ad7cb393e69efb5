import type { EventOf, QuizEvent } from '../../core/model/quiz-event.ts';
import { readHedges } from '../marking/hedges.ts';
import { markByRule } from '../marking/mark.ts';
import { fingerprintOf, promptKept, wordingOf } from '../questions/identity.ts';
import { awaitsVerdict, type Clock, hasExpired, mayProbe, phaseWhileOpen } from './phase.ts';
import { type AskableItem, type Attempt, hasQuestion, liveItems, type Quiz } from './state.ts';

type Judgement = Pick<EventOf<'verdict'>, 'verdict' | 'by'> & Partial<EventOf<'verdict'>>;

export function about(quiz: Quiz, { item, question }: AskableItem): Omit<EventOf<'asked'>, 'type'> {
  const fingerprint = fingerprintOf(question);
  return { quiz: quiz.started.quiz, item, question: question.id, node: question.node, fingerprint };
}

/** The events that put a question. Its words are logged once, the first time that this wording is asked. */
export function asking(quiz: Quiz, item: AskableItem): QuizEvent[] {
  const wording = item.unlogged && !item.asked && item.repeat === 0 ? [wordingOf(item.question, item.unlogged)] : [];
  return [...wording, { type: 'asked', ...about(quiz, item) }];
}

/** A verdict on the item's latest attempt. */
export function verdictOn(quiz: Quiz, item: AskableItem, judgement: Judgement): EventOf<'verdict'> {
  return {
    type: 'verdict',
    ...about(quiz, item),
    style: quiz.started.style,
    attempt: item.repeat + item.attempts.length,
    confidence: item.attempts.at(-1)?.confidence,
    hinted: item.hints > 0 || undefined,
    practice: quiz.conduct.practice,
    concept: item.question.concept,
    parallel: item.parallel,
    plugin_review: item.question.plugin_review,
    prompt: promptKept(item.question, judgement.verdict),
    ...judgement,
  };
}

/**
 * What follows by itself once an answer has all that the style asks for: a rule's verdict, or the judge's turn.
 * It runs before a step too, to complete one whose last line was torn by a crash.
 */
export function settle(quiz: Quiz): QuizEvent[] {
  if (quiz.paper !== null) return quiz.paper.isHandedIn && quiz.ended === null ? markPaper(quiz) : [];
  const phase = phaseWhileOpen(quiz);
  if (quiz.ended !== null || phase.name !== 'probe') return [];
  const { item, attempt } = phase;
  if (item.question.answer === null) return [verdictOn(quiz, item, { verdict: 'unmarked', by: 'rule' })];
  const verdict = ruleOn(quiz, item, attempt);
  if (verdict === null) return [{ type: 'revealed', ...about(quiz, item) }];
  if (verdict === 'incorrect' && attempt.probe !== undefined) {
    return [{ type: 'revealed', ...about(quiz, item), missed: true }];
  }
  if (verdict === 'incorrect' && mayProbe(quiz, item, attempt)) return [];
  return [verdictOn(quiz, item, { verdict, by: 'rule' })];
}

/** All that a rule can mark at once, and then the next answer for the judge. A question never seen gets no verdict. */
function markPaper(quiz: Quiz): QuizEvent[] {
  const events: QuizEvent[] = [];
  const forJudge: AskableItem[] = [];
  for (const item of quiz.day === null ? [] : liveItems(quiz).filter(hasQuestion)) {
    const [attempt] = item.attempts;
    if (!item.asked || attempt?.verdict !== undefined) continue;
    if (attempt === undefined) events.push({ type: 'answered', item: item.item, text: '' });
    const verdict = attempt?.text ? ruleOn(quiz, item, attempt) : 'skipped';
    if (verdict === null) forJudge.push(item);
    else events.push(verdictOn(quiz, item, { verdict, by: 'rule', attempt: 1 }));
  }
  const [next] = forJudge;
  return next === undefined || next.attempts[0]?.revealed
    ? events
    : [...events, { type: 'revealed', ...about(quiz, next) }];
}

/** Lets an expired quiz be finished without dropping its last answer. What no rule can mark counts as skipped. */
export function settleExpired(quiz: Quiz, clock: Clock): QuizEvent[] {
  const phase = phaseWhileOpen(quiz);
  if (
    quiz.ended !== null ||
    quiz.paper !== null ||
    !('attempt' in phase) ||
    !awaitsVerdict(quiz, phase) ||
    !hasExpired(quiz, clock)
  )
    return [];
  const { item, attempt } = phase;
  const verdict = item.question.answer === null ? 'unmarked' : (ruleOn(quiz, item, attempt) ?? 'skipped');
  return [verdictOn(quiz, item, { verdict, by: 'rule' })];
}

function ruleOn({ conduct }: Quiz, { question }: AskableItem, { text }: Attempt): ReturnType<typeof markByRule> {
  const bare = conduct.confidence === 'wording' ? readHedges(text, question.answer ?? '').bare : text;
  return markByRule(question, text) ?? markByRule(question, bare);
}
