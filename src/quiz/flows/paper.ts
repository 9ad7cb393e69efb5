import { LstackError } from '../../core/errors.ts';
import type { Stamp } from '../../core/model/event.ts';
import type { QuizEvent } from '../../core/model/quiz-event.ts';
import { passes } from '../../core/model/result.ts';
import type { Finding, Flow, Grading, Quiz, Step } from '../proctor/flow.ts';
import { marksOf, verdictForMarks } from '../proctor/marks.ts';
import { outOfOrder } from '../proctor/next-step.ts';
import { type Clock, hasExpired, type Phase } from '../proctor/phase.ts';
import type { PaperReport } from '../proctor/replies.ts';
import { type AskableItem, hasQuestion, type Item, itemNumbered, liveItems, type QuizState } from '../proctor/state.ts';
import { COMMON_STEPS, grade, refuse } from '../proctor/steps.ts';
import { tallyNodes } from '../proctor/tally.ts';
import {
  type Choice,
  EXPIRED,
  FAULTY,
  GRADES,
  line,
  type Message,
  menu,
  type OpenQuiz,
  onward,
  type Prompt,
  type Turn,
  turnWith,
} from '../proctor/turn.ts';
import { about, asking, ruleOn, verdictOn } from '../proctor/verdict.ts';
import { findingOf } from './in-turn/findings.ts';
import { apartFromItsNode, inTurn } from './in-turn/in-turn.ts';
import { PASS_ON_ANSWER } from './in-turn/next-step.ts';

/** Extra time after the limit, so that an answer sent as the clock ran out still counts. */
const GRACE_SECONDS = 5;

/** A mock exam: it is timed, its answers can be changed, and none is marked until it is handed in. */
export const paper: Flow = {
  ...inTurn,
  name: 'paper',
  runs: ({ conduct }) => conduct.minutes !== undefined,

  afterEvent,
  phase: untimedPhase,
  phaseAt,
  waitsToBegin: (quiz) => begunAt(quiz) === undefined,

  steps: {
    ...COMMON_STEPS,
    skip: (quiz, phase) =>
      phase.name === 'question' ? [{ type: 'deferred', item: phase.item.item }] : COMMON_STEPS.skip(quiz, phase),
    hint: refuse('refused', 'A mock exam gives no hints. Skip the question, and come back to it.'),
    grade: gradeWithMarks,
    goTo,
    handIn,
  },
  settle: markPaper,

  takesReplacements: (quiz) => !isHandedIn(quiz),
  placeOfReplacement: (quiz, voided) => apartFromItsNode(quiz, voided, quiz.items.indexOf(voided) + 1),

  nextStep,
  turn,
  isAnswered,
  reopensQuestions: true,
  replyKeys: (quiz, phase) => ({ paper: reportOf(quiz, phase) }),
  questionKeys: ({ question }) => ({ has_hint: false, marks: marksOf(question) }),

  costOfStopping: () => null,
  beforeFinish: handIn,
  endsWithoutPause: isHandedIn,
  findings,
};

/** The clock starts with the first question. */
function begunAt({ events }: QuizState): string | undefined {
  return events.find(({ type }) => type === 'asked')?.at;
}

function isHandedIn({ events }: QuizState): boolean {
  return events.some(({ type }) => type === 'handed_in');
}

function isAnswered({ attempts }: Item): boolean {
  return Boolean(attempts[0]?.text);
}

/** A new answer takes the place of the old one. `quiz.current` is set only while a question is open or being judged. */
function afterEvent(quiz: QuizState, { type }: QuizEvent & Stamp, item: Item | undefined): void {
  if (type === 'handed_in' || quiz.current?.voided) quiz.current = null;
  if (item === undefined) return;
  if (type === 'answered') item.attempts = item.attempts.slice(-1);
  if (type === 'answered' || type === 'deferred') quiz.current = null;
  if (type === 'revealed' && hasQuestion(item)) quiz.current = item;
}

/** Each question in turn, then once more those that were left blank or half written. */
function untimedPhase(quiz: Quiz): Phase {
  const { current } = quiz;
  const attempt = current?.attempts.at(-1);
  if (isHandedIn(quiz)) {
    return current && attempt && !attempt.verdict ? { name: 'judging', item: current, attempt } : { name: 'done' };
  }
  if (current !== null) return { name: 'question', item: current };
  const open = liveItems(quiz).filter((item) => !hasQuestion(item));
  if (open.length > 0) return { name: 'slots', open };
  const blank = liveItems(quiz)
    .filter(hasQuestion)
    .filter(({ attempts }) => attempts.length === 0);
  const item =
    blank.find(({ deferrals }) => deferrals === 0) ??
    liveItems(quiz)
      .filter(hasQuestion)
      .find((one) => (blank.includes(one) ? one.deferrals === 1 : isHalfWritten(quiz, one)));
  return item === undefined ? { name: 'done' } : { name: 'ready', item };
}

/** Leaves an answer that was just given for later: it counts as it is, and its question comes back once. */
export function leaveHalfWritten(number: number): Step {
  return (quiz) => [{ type: 'deferred', item: itemNumbered(quiz, number).item }];
}

function isHalfWritten({ events }: QuizState, { item, deferrals }: Item): boolean {
  if (deferrals === 0) return false;
  const [before, last] = events.filter((event) => 'item' in event && event.item === item).slice(-2);
  return before?.type === 'answered' && last?.type === 'deferred';
}

function phaseAt(quiz: Quiz, untimed: Phase, clock: Clock): Phase {
  if (isHandedIn(quiz)) return inTurn.phaseAt(quiz, untimed, clock);
  const begun = begunAt(quiz);
  const spent = begun === undefined ? 0 : (clock.now.getTime() - Date.parse(begun)) / 1000;
  const left = (quiz.conduct.minutes ?? 0) * 60 - spent;
  const isUp = left < -GRACE_SECONDS || hasExpired(quiz, clock);
  return isUp ? { name: 'time_up', secondsLeft: 0 } : { ...untimed, secondsLeft: Math.max(0, Math.ceil(left)) };
}

/** Opens any question, to answer it or to change the answer. */
function goTo(number: number): Step {
  return (quiz, phase) => {
    if (isHandedIn(quiz) || phase.name === 'time_up') throw outOfOrder('The paper is closed.', quiz, phase);
    if (phase.name === 'slots') throw outOfOrder('The paper is not written yet.', quiz, phase);
    return asking(quiz, itemNumbered(quiz, number));
  };
}

function handIn(quiz: Quiz): QuizEvent[] {
  return isHandedIn(quiz) ? [] : [{ type: 'handed_in' }];
}

function gradeWithMarks(grading: Grading): Step {
  const checkMarks = (marks: number, { question }: AskableItem): void => {
    const meant = verdictForMarks(marks, question);
    if (meant === grading.verdict) return;
    throw new LstackError('usage', `${marks} of ${marksOf(question)} marks is "${meant}". Grade it so.`);
  };
  return (quiz, phase) => {
    if (!isHandedIn(quiz)) throw outOfOrder('No answer is waiting for a grade.', quiz, phase);
    return grade(grading, checkMarks)(quiz, phase);
  };
}

/**
 * Marks every answer that a rule can mark, and gives the next of the others to the judge. A question that was never
 * shown gets no verdict.
 */
function markPaper(quiz: Quiz): QuizEvent[] {
  if (!isHandedIn(quiz) || quiz.day === null) return [];
  const events: QuizEvent[] = [];
  const forJudge: AskableItem[] = [];
  for (const item of liveItems(quiz).filter(hasQuestion)) {
    const [attempt] = item.attempts;
    if (!item.asked || attempt?.verdict !== undefined) continue;
    if (attempt === undefined) events.push({ type: 'answered', item: item.item, text: '' });
    const verdict = attempt?.text ? ruleOn(quiz, item, attempt) : 'skipped';
    if (verdict === null) forJudge.push(item);
    else events.push(verdictOn(quiz, item, { verdict, by: 'rule', attempt: 1 }));
  }
  const [next] = forJudge;
  if (next !== undefined && !next.attempts[0]?.revealed) events.push({ type: 'revealed', ...about(quiz, next) });
  return events;
}

/**
 * A paper also asks about topics that were never studied. A fail on such a topic is not written to its node, which
 * stays new.
 */
function findings(quiz: Quiz, passThreshold: number): Finding[] {
  return tallyNodes(quiz, passThreshold).map((tally) => {
    const { node, correct, total } = tally;
    const isUnstudied =
      node.status === 'new' && !node.assumed && total > 0 && !passes(`${correct}/${total}`, passThreshold);
    return findingOf(quiz, isUnstudied ? { ...tally, result: null, unscored: 'never_scores' } : tally);
  });
}

function reportOf(quiz: Quiz, { secondsLeft }: Phase): PaperReport {
  return {
    seconds_left: secondsLeft ?? null,
    begun: begunAt(quiz) !== undefined,
    handed_in: isHandedIn(quiz),
    blank: liveItems(quiz).flatMap((item, place) => (isAnswered(item) ? [] : place + 1)),
  };
}

function nextStep(quiz: Quiz, phase: Phase): string {
  switch (phase.name) {
    case 'ready':
      return begunAt(quiz) === undefined
        ? 'Tell the notes. When they are ready, `proctor next` starts the clock.'
        : 'Give no feedback. Run `proctor next`.';
    case 'question':
      return `Show it with its marks and the time left, and give no help; ${PASS_ON_ANSWER}.`;
    case 'judging':
      return 'Judge `given` against the key, then run `proctor grade correct|partial|incorrect`, with `--marks` for part marks.';
    case 'done':
      return isHandedIn(quiz)
        ? 'The paper is marked. Run `proctor finish`.'
        : 'That was the last question. They may go back to any (`proctor next --number N`); then run `proctor hand-in`.';
    default:
      return inTurn.nextStep(quiz, phase);
  }
}

function turn(open: OpenQuiz): Turn {
  const report = open.paper;
  if (report === undefined || open.phase === 'slots') return inTurn.turn(open);
  const usualTurn = turnWith(open.phase === 'done' ? { ...open, question: null } : open, promptOf(open, report));
  return {
    ...usualTurn,
    clock: { secondsLeft: report.seconds_left, hasStarted: report.begun },
    canScore: usualTurn.canScore && report.handed_in,
  };
}

function promptOf({ phase, question, marking }: OpenQuiz, report: PaperReport): Prompt {
  if (phase === 'expired') return EXPIRED;
  if (phase === 'judging') {
    const marks = question?.marks ?? 1;
    const askingForMarks = (choice: Choice): Choice =>
      choice.key === 'p' && marks > 1 ? { ...choice, does: line((w) => w.howManyMarks(marks), 'marks') } : choice;
    return menu([(w) => w.judge], ...GRADES.map(askingForMarks), FAULTY);
  }
  if (report.handed_in) return menu([], onward('results'));
  const handIn: Choice = { key: 'h', label: (w) => w.handIn, does: { move: 'hand_in' } };
  if (phase === 'time_up') return menu([(w) => w.timeUp], { ...handIn, key: 'Enter' });
  if (!report.begun) {
    return menu(
      [(w) => w.clockStarts],
      { ...onward('next'), label: (w) => w.start },
      { key: 'l', label: (w) => w.notNow, does: 'leave' },
    );
  }
  // The open question may have an answer in its box, which only the learner can see.
  const others = report.blank.filter((number) => phase !== 'question' || number !== question?.number);
  const blank: Message = (w) => (others.length < report.blank.length ? w.othersBlank(others) : w.blank(others));
  const goTo: Choice = { key: 'g', label: (w) => w.goTo, does: line((w) => `${blank(w)} ${w.whichQuestion}`, 'goto') };
  if (phase === 'done') return menu([blank], handIn, goTo);
  if (phase === 'ready') return menu([], onward('next'));
  const skip: Message = (w) => (marking === null ? w.later : w.keepAnswer);
  const asides = menu(
    [],
    { key: 's', label: skip, does: { move: 'skip' }, aside: 'skip', minor: true },
    { ...goTo, aside: 'goto', minor: true },
    FAULTY,
    { ...handIn, does: menu([blank, (w) => w.handInNow], { ...handIn, key: 'y' }), aside: 'stop', minor: true },
  );
  return { ...asides, field: { kind: 'answer', move: 'answer', submit: (w) => w.submit } };
}
