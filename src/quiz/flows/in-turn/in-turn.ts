import type { QuizEvent } from '../../../core/model/quiz-event.ts';
import type { Flow, Quiz } from '../../proctor/flow.ts';
import { type Clock, hasExpired, mayProbe, phaseInTurn } from '../../proctor/phase.ts';
import { type Item, nodeIdOf, placeAfterAsked, type QuizState } from '../../proctor/state.ts';
import { COMMON_STEPS } from '../../proctor/steps.ts';
import { tallyNodes } from '../../proctor/tally.ts';
import { about, ruleOn, verdictOn } from '../../proctor/verdict.ts';
import { costOfStopping, findingOf } from './findings.ts';
import { nextStep } from './next-step.ts';
import { turn } from './turn.ts';

/** A test: each question is asked, answered and marked before the next. The other flows build on this one. */
export const inTurn: Flow = {
  name: 'in-turn',
  runs: () => true,

  afterEvent: () => {},
  phase: phaseInTurn,
  phaseAt: (quiz, phase, clock) =>
    hasExpired(quiz, clock) && !quiz.flow.awaitsVerdict(phase) ? { name: 'expired' } : phase,
  waitsToBegin: () => false,

  steps: COMMON_STEPS,
  settle: markLatestAnswer,

  takesReplacements: () => true,
  placeOfReplacement: (quiz, voided) => apartFromItsNode(quiz, voided, placeAfterAsked(quiz, voided)),
  // Deleting a card must not be a way to drop an answer that waits for its verdict.
  keepsDeleted: (turns) => turns.some(({ attempts }) => attempts.length > 0),

  nextStep,
  turn,
  isAnswered: ({ attempts }) => attempts[0]?.verdict !== undefined,
  reopensQuestions: false,

  testsTopics: true,
  givesWay: false,
  // A quiz neither ends nor expires between an answer and its verdict: that would be a way to drop a miss.
  awaitsVerdict: (phase) => 'attempt' in phase && phase.name !== 'retry',
  costOfStopping,
  beforeFinish: markExpiredAnswer,
  endsWithoutPause: () => false,
  findings: (quiz, passThreshold) => tallyNodes(quiz, passThreshold).map((tally) => findingOf(quiz, tally)),

  keepsNotebook: true,
};

/** Once an answer has all that the style asks for, a rule gives its verdict or the key goes to the judge. */
function markLatestAnswer(quiz: Quiz): QuizEvent[] {
  const phase = quiz.flow.phase(quiz);
  if (phase.name !== 'probe') return [];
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

/** Lets an expired quiz be finished without dropping its last answer. What no rule can mark counts as skipped. */
function markExpiredAnswer(quiz: Quiz, clock: Clock): QuizEvent[] {
  const phase = quiz.flow.phase(quiz);
  if (!('attempt' in phase) || !quiz.flow.awaitsVerdict(phase) || !hasExpired(quiz, clock)) return [];
  const { item, attempt } = phase;
  const verdict = item.question.answer === null ? 'unmarked' : (ruleOn(quiz, item, attempt) ?? 'skipped');
  return [verdictOn(quiz, item, { verdict, by: 'rule' })];
}

/**
 * The index for a voided question's replacement, from `earliest` on. Where a quiz hides its nodes, the replacement goes
 * between two questions of other nodes, so that its place is no clue to its node.
 */
export function apartFromItsNode({ items, conduct }: QuizState, voided: Item, earliest: number): number {
  if (!conduct.hide_node) return earliest;
  const isOther = (item: Item | undefined): boolean => item === undefined || nodeIdOf(item) !== nodeIdOf(voided);
  const before = items.findIndex((item, place) => place >= earliest && isOther(item) && isOther(items[place + 1]));
  return before < 0 ? earliest : before + 1;
}
