import * as proctor from '../../actions/proctor/steps.ts';
import type { Grade, Sureness } from '../../core/model/quiz-event.ts';
import type { Asking, Marking } from '../../quiz/proctor/replies.ts';
import type { Context } from '../../vault/context.ts';
import { ENTER } from './keyboard.ts';
import type { Choice, Screen } from './screen.ts';
import { showField } from './show.ts';
import { typeAnswer } from './typed-answer.ts';

/** What the learner decided: an answer, another step of the proctor, an end to the asking, or null to be asked again. */
export type Move = { text: string } | ((context: Context) => unknown) | 'score' | 'again' | 'replace' | 'leave' | null;
type Turn = () => Move | Promise<Move>;

export async function askPrediction(screen: Screen, total: number): Promise<Move> {
  const said = (await screen.ask((w) => w.predict(total))).normalize('NFKC');
  const prediction = /^\d+$/.test(said) ? `${said}/${total}` : said || 'none';
  return (context) => proctor.predict(context, { prediction });
}

export async function askAnswer(screen: Screen, question: Asking): Promise<Move> {
  const typed = await typeAnswer(screen, question);
  if ('text' in typed) return typed;
  switch (typed.command) {
    case 'hint':
      return giveHint(screen, question, true);
    case 'skip':
      return skip;
    case 'faulty':
      return askFault(screen);
    case 'stop':
      return 'score';
  }
}

export async function askReason(screen: Screen): Promise<Move> {
  const text = await screen.ask((w) => w.reason);
  return text === '' ? null : (context) => proctor.answer(context, { text });
}

export async function askConfidence(screen: Screen, question: Asking): Promise<Move> {
  screen.say((w) => w.howSure);
  const confidence = await screen.choose<Sureness>(
    question.confidence === 'sure'
      ? [
          { key: 'y', label: (w) => w.sure, value: 'sure' },
          { key: 'n', label: (w) => w.notSure, value: 'unsure' },
        ]
      : [
          { key: '1', label: (w) => w.scale.guess, value: 1 },
          { key: '2', label: (w) => w.scale.unsure, value: 2 },
          { key: '3', label: (w) => w.scale.fairly, value: 3 },
          { key: '4', label: (w) => w.scale.certain, value: 4 },
        ],
  );
  return (context) => proctor.confidence(context, { confidence });
}

export async function askProbe(screen: Screen): Promise<Move> {
  return (await screen.confirm((w) => w.probe)) ? askMisreading(screen) : graded('incorrect');
}

export function askGrade(screen: Screen, { can_probe }: Marking, type?: Asking['type']): Promise<Move> {
  if (type === 'diagram') screen.say((w) => w.judgeDiagram);
  screen.say((w) => w.judge);
  return menu(screen, [
    { key: 'y', label: (w) => w.grades.correct, value: () => graded('correct') },
    { key: 'p', label: (w) => w.grades.partial, value: () => graded('partial') },
    { key: 'n', label: (w) => w.grades.incorrect, value: () => graded('incorrect') },
    can_probe && { key: 'm', label: (w) => w.misread, value: () => askMisreading(screen) },
    faulty(screen),
  ]);
}

/** The pause after a verdict, which is the last chance to correct it. */
export function askToGoOn(screen: Screen, marking: Marking, onward: 'next' | 'again' | 'results'): Promise<Move> {
  const moves = { next: nextQuestion, again: 'again', results: 'score' } as const;
  return menu(screen, [
    { key: ENTER, label: (w) => w[onward], value: () => moves[onward] },
    cause(marking, 'g', 'gap', onward !== 'next'),
    cause(marking, 'b', 'misconception', onward !== 'next'),
    regrade(screen, marking),
    marking.check_reason && { key: 'r', label: (w) => w.wrongReason, value: () => graded('partial') },
    faulty(screen),
    onward !== 'results' && {
      key: 's',
      label: (w) => (onward === 'again' ? w.enough : w.commands.stop),
      value: () => 'score',
    },
  ]);
}

/** After a miss that leaves the question open. A first miss brings its hint unasked; later ones bring a choice. */
export function askRetry(screen: Screen, question: Asking, marking: Marking, misses: number): Promise<Move> {
  const again = (): Promise<Move> => askAnswer(screen, question);
  const hintThenAgain = (): Promise<Move> => {
    if (question.has_hint && question.hint === null) showHint(screen, screen.shell.context(), marking.remarks);
    return again();
  };
  screen.say((w) => w.staysOpen);
  const first = misses < 2;
  if (first && marking.judged_by !== 'learner') return hintThenAgain();
  return menu(screen, [
    !first && {
      key: 'h',
      label: (w) => w.commands.hint,
      value: () => giveHint(screen, { ...question, has_hint: true }, false),
    },
    !first && { key: 's', label: (w) => w.archive, value: () => skip },
    { key: ENTER, label: (w) => w.tryAgain, value: first ? hintThenAgain : again },
    regrade(screen, marking),
  ]);
}

export function askAboutSlots(screen: Screen, answered: number): Promise<Move> {
  screen.say((w) => w.needsAgent);
  return screen.choose<Move>([
    { key: 'r', label: (w) => w.replace, value: 'replace' },
    answered > 0 && { key: 's', label: (w) => w.commands.stop, value: 'score' },
    { key: 'l', label: (w) => w.leave, value: 'leave' },
  ]);
}

export function nextQuestion(context: Context): unknown {
  return proctor.next(context, {});
}

function skip(context: Context): unknown {
  return proctor.skip(context, {});
}

function graded(verdict: Grade): (context: Context) => unknown {
  return (context) => proctor.grade(context, { verdict, by: 'learner' });
}

async function menu(screen: Screen, choices: readonly (Choice<Turn> | false)[]): Promise<Move> {
  return (await screen.choose(choices))();
}

function regrade(screen: Screen, marking: Marking): Choice<Turn> | false {
  const own = marking.judged_by === 'learner';
  return own && { key: 'c', label: (w) => w.regrade, value: () => askGrade(screen, marking) };
}

/** Marks why the answer was missed, and goes on. */
function cause(marking: Marking, key: string, why: 'gap' | 'misconception', last: boolean): Choice<Turn> | false {
  const verdict = marking.verdict === 'partial' ? 'partial' : 'incorrect';
  const mark = (context: Context): void => {
    proctor.grade(context, { verdict, cause: why, by: 'learner' });
    if (!last) nextQuestion(context);
  };
  return marking.needs_cause && { key, label: (w) => w.causes[why], value: () => mark };
}

function faulty(screen: Screen): Choice<Turn> {
  return { key: 'f', label: (w) => w.commands.faulty, value: () => askFault(screen) };
}

async function askFault(screen: Screen): Promise<Move> {
  const reason = await screen.ask((w) => w.whyFaulty);
  if (reason === '') return null;
  return (context) => {
    proctor.voidIt(context, { reason, faulty: true });
    screen.say((w) => w.dropped, screen.paint.yellow);
  };
}

/** The learner is the judge here, so their account of the misreading is what confirms it. */
async function askMisreading(screen: Screen): Promise<Move> {
  const text = await screen.ask((w) => w.whatMisread);
  if (text === '') return null;
  return (context) => {
    proctor.probe(context, { text });
    graded('slip')(context);
  };
}

/** Asking is recorded and can cost the point, so it is not passed on when there is nothing new to get. */
function giveHint(screen: Screen, { has_hint, hint }: Asking, warn: boolean): Move {
  if (hint !== null) showField(screen, (w) => w.hint, hint);
  else if (!has_hint) screen.say((w) => w.noHint);
  if (hint !== null || !has_hint) return null;
  return (context) => {
    showHint(screen, context, []);
    if (warn) screen.say((w) => w.hintCosts, screen.paint.dim);
  };
}

function showHint(screen: Screen, context: Context, said: readonly string[]): void {
  const { hint } = proctor.hint(context, {});
  if (hint !== null && !said.some((remark) => remark.includes(hint))) showField(screen, (w) => w.hint, hint);
}
