import type { CAUSES, Sureness } from '../../../core/model/verdict.ts';
import type { Asking, Marking } from '../../proctor/replies.ts';
import {
  type Choice,
  EDIT,
  EXPIRED,
  FAULTY,
  GRADES,
  grade,
  line,
  type Message,
  type Move,
  menu,
  type OpenQuiz,
  onward,
  type Prompt,
  type Turn,
  turnWith,
} from '../../proctor/turn.ts';
import { styleNamed } from '../../styles/styles.ts';

const SCALE = [
  [1, 'guess'],
  [2, 'unsure'],
  [3, 'fairly'],
  [4, 'certain'],
] as const;

const MISREADING = line((w) => w.whatMisread, 'misread');

export function turn(open: OpenQuiz): Turn {
  return turnWith(open, promptOf(open));
}

function promptOf(open: OpenQuiz): Prompt {
  const { phase, question, marking } = open;
  if (phase === 'slots') return aboutSlots(open);
  if (phase === 'expired') return EXPIRED;
  if (phase === 'prediction') {
    const field = { kind: 'number', move: 'predict', submit: (w) => w.start } satisfies Prompt['field'];
    return { says: [(w) => w.predict(open.total)], field, choices: [] };
  }
  if (question === null) return menu([], onward(phase === 'done' ? 'results' : 'next'));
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

/**
 * The prompt after a miss that leaves the question open. The remarks on a first miss already hold the hint, so none is
 * offered then.
 */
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
  const choiceOf = (key: string, label: Message, stated: Sureness): Choice => ({
    key,
    label,
    does: { move: 'confidence', confidence: stated },
  });
  if (confidence === 'sure') return [choiceOf('y', (w) => w.sure, 'sure'), choiceOf('n', (w) => w.notSure, 'unsure')];
  return SCALE.map(([level, name]) => choiceOf(String(level), (w) => w.scale[name], level));
}

/** The choice to stop. If stopping now costs something, such as a failed topic, the learner must confirm. */
function stop({ if_stopped, answered }: OpenQuiz): Choice {
  const score: Move = { move: 'score' };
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
