import type { CAUSES, Grade, Rating, Sureness } from '../../core/model/quiz-event.ts';
import type { TurnWords } from '../../locales/turn.ts';
import { styleNamed } from '../styles/styles.ts';
import type { Asking, Marking, Overview } from './replies.ts';

/** The open quiz, as far as the learner may see it. */
export interface OpenQuiz extends Overview {
  question: Asking | null;
  marking: Marking | null;
  if_stopped: string | null;
  /** Changes whenever the quiz moves, so that a move can say what it was meant for. */
  place: string;
  /** The hint that the learner has asked for. */
  hint_given: string | null;
  /** Whether the question is a choice with more than one right option. */
  several: boolean;
  /** The answer that picks each option. */
  picks: string[];
  /** The note that the question's links and images are relative to. */
  note: string | null;
  /** Whether its cards are turned over and graded by the learner. */
  review: boolean;
}

export const TYPED_MOVES = ['predict', 'answer', 'misread', 'faulty', 'goto', 'marks'] as const;
export const PLAIN_MOVES = ['next', 'hint', 'skip', 'abandon', 'score', 'again', 'reveal', 'back', 'hand_in'] as const;

/** What a learner who is their own judge can do. */
export type Move =
  | { move: (typeof TYPED_MOVES)[number]; text: string }
  | { move: (typeof PLAIN_MOVES)[number] }
  | { move: 'confidence'; confidence: Sureness }
  | { move: 'grade'; verdict: Grade }
  | { move: 'rate'; rating: Rating }
  | { move: 'cause'; cause: (typeof CAUSES)[number] };

export type Message = (words: TurnWords) => string;

/** One thing that the learner is asked. */
export interface Prompt {
  says: Message[];
  /** An `answer` takes the form of its question. A `number` may be left empty, and any field that `takesEmpty`. */
  field?: {
    kind: 'answer' | 'line' | 'number';
    move: (typeof TYPED_MOVES)[number];
    submit: Message;
    takesEmpty?: boolean;
  };
  choices: Choice[];
}

/** What stays on offer beside an answer. There any letter may be the answer, so each door has keys of its own for these. */
export type Aside = 'hint' | 'skip' | 'regrade' | 'faulty' | 'goto' | 'stop';

export interface Choice {
  /** One character, or `Enter` or `Space` for the usual choice. */
  key: string;
  /** Keys that do the same, and are not shown. */
  otherKeys?: readonly string[];
  label: Message;
  /** A move, a further prompt that can be backed out of, leaving the quiz as it is, or editing the card in hand. */
  does: Move | Prompt | 'leave' | 'edit';
  aside?: Aside;
  /** Seldom wanted, so a door shows it less. */
  minor?: boolean;
}

export interface Turn {
  question: Asking | null;
  /** Of the latest answer, once there is a verdict or a key to show. */
  feedback: Marking | null;
  /** False while the question can still be answered. */
  showsKey: boolean;
  hint: string | null;
  prompt: Prompt;
}

const SCALE = [
  [1, 'guess'],
  [2, 'unsure'],
  [3, 'fairly'],
  [4, 'certain'],
] as const;

const GRADES = [
  grade('y', (w) => w.grades.correct, 'correct'),
  grade('p', (w) => w.grades.partial, 'partial'),
  grade('n', (w) => w.grades.incorrect, 'incorrect'),
];

const MISREADING = line((w) => w.whatMisread, 'misread');

const FAULTY: Choice = {
  key: 'f',
  label: (w) => w.commands.faulty,
  does: { says: [(w) => w.whyFaulty], field: { kind: 'line', move: 'faulty', submit: (w) => w.drop }, choices: [] },
  aside: 'faulty',
  minor: true,
};

const EDIT: Choice = { key: 'e', label: (w) => w.editCard, does: 'edit', minor: true };
const BACK: Choice = { key: 'u', label: (w) => w.takeBack, does: { move: 'back' }, minor: true };

/** The keys are Anki's. */
const RATINGS: Choice[] = [
  rating('1', 'again'),
  { ...rating('Space', 'good'), otherKeys: ['3', 'Enter'] },
  { ...rating('2', 'hard'), minor: true },
  { ...rating('4', 'easy'), minor: true },
];

/** What to show of a quiz, and which moves are open. The terminal and the page only draw this. */
export function turnOf(open: OpenQuiz): Turn {
  const { phase, marking } = open;
  const isClosed = ['expired', 'slots', 'time_up'].includes(phase) || (open.paper !== undefined && phase === 'done');
  const question = isClosed ? null : open.question;
  const isAnswerable = phase === 'question' || phase === 'retry';
  const hint = isAnswerable ? (open.hint_given ?? question?.hint ?? null) : null;
  const hasFeedback = question !== null && marking !== null && (marking.verdict !== null || marking.key !== null);
  return {
    question,
    feedback: hasFeedback ? marking : null,
    showsKey: !isAnswerable,
    // An exam's remarks on a miss quote the hint.
    hint: hint !== null && marking?.remarks.some((remark) => remark.includes(hint)) ? null : hint,
    prompt: promptOf(open),
  };
}

function promptOf(open: OpenQuiz): Prompt {
  const { phase, question, marking } = open;
  if (phase === 'slots') return aboutSlots(open);
  if (phase === 'expired') return menu([(w) => w.expired], onward('results'));
  if (open.paper !== undefined) return sitting(open, open.paper);
  if (phase === 'prediction') {
    const field = { kind: 'number', move: 'predict', submit: (w) => w.start } satisfies Prompt['field'];
    return { says: [(w) => w.predict(open.total)], field, choices: [] };
  }
  if (question === null) return menu([], onward(phase === 'done' ? 'results' : 'next'));
  if (open.review) return reviewing(open);
  if (marking === null) return answering(open, question.has_hint && question.hint === null && open.hint_given === null);
  if (phase === 'retry') return retrying(open, marking);
  if (phase === 'reason') return line((w) => w.reason, 'answer');
  if (phase === 'confidence') return menu([(w) => w.howSure], ...confidences(question));
  if (phase === 'probe') {
    const no = grade('n', (w) => w.no, 'incorrect');
    return menu([(w) => w.probe], { key: 'y', label: (w) => w.yes, does: MISREADING }, no);
  }
  return phase === 'judging' ? judging(question, marking) : goingOn(open, marking);
}

function sitting({ phase, question, marking }: OpenQuiz, paper: NonNullable<OpenQuiz['paper']>): Prompt {
  if (phase === 'judging') {
    const marks = question?.marks ?? 1;
    const partly = (choice: Choice): Choice =>
      choice.key === 'p' && marks > 1 ? { ...choice, does: line((w) => w.howManyMarks(marks), 'marks') } : choice;
    return menu([(w) => w.judge], ...GRADES.map(partly), FAULTY);
  }
  if (paper.handed_in) return menu([], onward('results'));
  const handIn: Choice = { key: 'h', label: (w) => w.handIn, does: { move: 'hand_in' } };
  if (phase === 'time_up') return menu([(w) => w.timeUp], { ...handIn, key: 'Enter' });
  if (!paper.begun) {
    return menu(
      [(w) => w.clockStarts],
      { ...onward('next'), label: (w) => w.start },
      { key: 'l', label: (w) => w.notNow, does: 'leave' },
    );
  }
  const blank: Message = (w) => w.blank(paper.blank);
  const goTo: Choice = { key: 'g', label: (w) => w.goTo, does: line((w) => `${blank(w)} ${w.whichQuestion}`, 'goto') };
  if (phase === 'done') return menu([blank], handIn, goTo);
  if (phase === 'ready') return menu([], onward('next'));
  const asides = menu(
    [],
    {
      key: 's',
      label: (w) => (marking === null ? w.later : w.keepAnswer),
      does: { move: 'skip' },
      aside: 'skip',
      minor: true,
    },
    { ...goTo, aside: 'goto', minor: true },
    FAULTY,
    { ...handIn, does: menu([blank, (w) => w.handInNow], { ...handIn, key: 'y' }), aside: 'stop', minor: true },
  );
  return { ...asides, field: { kind: 'answer', move: 'answer', submit: (w) => w.submit } };
}

function reviewing(open: OpenQuiz): Prompt {
  const { phase, marking, answered } = open;
  const usual = (choice: Omit<Choice, 'key'>): Choice => ({ ...choice, key: 'Space', otherKeys: ['Enter'] });
  const rest = [answered > 0 && BACK, Boolean(marking?.card) && EDIT, phase !== 'done' && stop(open)];
  if (phase === 'judging') return menu([], ...RATINGS, ...rest);
  if (marking !== null) return menu([], usual(onward(phase === 'done' ? 'results' : 'next')), ...rest);
  const typing: Prompt = { says: [], field: { kind: 'answer', move: 'answer', submit: (w) => w.submit }, choices: [] };
  return menu(
    [],
    usual({ label: (w) => w.reveal, does: { move: 'reveal' } }),
    { key: 't', label: (w) => w.typeIt, does: typing, minor: true },
    ...rest,
  );
}

function answering(open: OpenQuiz, offersHint: boolean): Prompt {
  const isRetry = open.marking !== null;
  const rest = menu(
    [],
    offersHint && { key: 'h', label: (w) => w.commands.hint, does: { move: 'hint' }, aside: 'hint', minor: true },
    {
      key: 's',
      label: (w) => (isRetry ? w.archive : w.commands.skip),
      does: { move: 'skip' },
      aside: 'skip',
      minor: true,
    },
    open.marking !== null && regrade(open.marking),
    FAULTY,
    stop(open),
  );
  const takesEmpty = styleNamed(open.style)?.takesEmpty === true;
  return {
    ...rest,
    field: { kind: 'answer', move: 'answer', submit: (w) => (isRetry ? w.tryAgain : w.submit), takesEmpty },
  };
}

/** After a miss that leaves the question open. The remarks on a first miss hold its hint already. */
function retrying(open: OpenQuiz, { attempt }: Marking): Prompt {
  return { ...answering(open, attempt > 1), says: [(w) => w.staysOpen] };
}

function judging({ type }: Asking, { can_probe }: Marking): Prompt {
  const says: Message[] = type === 'diagram' ? [(w) => w.judgeDiagram, (w) => w.judge] : [(w) => w.judge];
  return menu(says, ...GRADES, can_probe && { key: 'm', label: (w) => w.misread, does: MISREADING }, FAULTY);
}

/** The pause after a verdict, which is the last chance to correct it. */
function goingOn(open: OpenQuiz, marking: Marking): Prompt {
  const isLast = open.phase === 'done';
  const afterLast = open.repeats ? 'again' : 'results';
  const cause = (key: string, why: (typeof CAUSES)[number]): Choice | false =>
    marking.needs_cause && { key, label: (w) => w.causes[why], does: { move: 'cause', cause: why } };
  return menu(
    [],
    onward(isLast ? afterLast : 'next'),
    cause('g', 'gap'),
    cause('b', 'misconception'),
    regrade(marking),
    marking.check_reason && { ...grade('r', (w) => w.wrongReason, 'partial'), minor: true },
    marking.card !== null && EDIT,
    FAULTY,
    isLast ? open.repeats && { key: 's', label: (w) => w.enough, does: { move: 'score' } } : stop(open),
  );
}

function aboutSlots({ answered }: OpenQuiz): Prompt {
  return menu(
    [(w) => w.needsAgent],
    { key: 'r', label: (w) => w.replace, does: { move: 'abandon' } },
    answered > 0 && { key: 's', label: (w) => w.commands.stop, does: { move: 'score' } },
    { key: 'l', label: (w) => w.leave, does: 'leave' },
  );
}

function confidences({ confidence }: Asking): Choice[] {
  const states = (key: string, label: Message, stated: Sureness): Choice => ({
    key,
    label,
    does: { move: 'confidence', confidence: stated },
  });
  if (confidence === 'sure') return [states('y', (w) => w.sure, 'sure'), states('n', (w) => w.notSure, 'unsure')];
  return SCALE.map(([level, name]) => states(String(level), (w) => w.scale[name], level));
}

/** Where stopping costs something, the learner is told so first. */
function stop({ if_stopped, answered, review }: OpenQuiz): Choice {
  const score: Move = { move: 'score' };
  if (review) return { key: 's', label: (w) => w.enough, does: score, minor: true };
  const does =
    if_stopped === null || answered === 0
      ? score
      : menu([() => if_stopped, (w) => w.stopNow], { key: 'y', label: (w) => w.yes, does: score });
  return { key: 's', label: (w) => w.commands.stop, does, aside: 'stop', minor: true };
}

function regrade({ judged_by }: Marking): Choice | false {
  const does = menu([(w) => w.judge], ...GRADES);
  return judged_by === 'learner' && { key: 'c', label: (w) => w.regrade, does, aside: 'regrade', minor: true };
}

function onward(to: 'next' | 'again' | 'results'): Choice {
  return { key: 'Enter', label: (w) => w[to], does: { move: to === 'results' ? 'score' : to } };
}

function grade(key: string, label: Message, verdict: Grade): Choice {
  return { key, label, does: { move: 'grade', verdict } };
}

function rating(key: string, given: Rating): Choice {
  return { key, label: (w) => w.ratings[given], does: { move: 'rate', rating: given } };
}

function line(question: Message, move: (typeof TYPED_MOVES)[number]): Prompt {
  return { says: [question], field: { kind: 'line', move, submit: (w) => w.submit }, choices: [] };
}

function menu(says: Message[], ...choices: (Choice | false)[]): Prompt {
  return { says, choices: choices.filter((choice) => choice !== false) };
}

/** Whether a quiz that stands in the way of another has anything to score now. */
export function canScore({ answered, marking, paper }: OpenQuiz): boolean {
  return answered > 0 && paper?.handed_in !== false && marking?.verdict !== null;
}
