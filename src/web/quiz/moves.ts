import { discard } from '../../actions/edit/decide.ts';
import { finish } from '../../actions/proctor/finish.ts';
import { decideQuiz, results, undoQuiz } from '../../actions/proctor/results.ts';
import { scope } from '../../actions/proctor/scope.ts';
import { type Sitting, sitting } from '../../actions/proctor/sitting.ts';
import { start } from '../../actions/proctor/start.ts';
import * as proctor from '../../actions/proctor/steps.ts';
import { LstackError } from '../../core/errors.ts';
import type { Context } from '../../vault/context.ts';
import type { Message } from './controls.ts';
import { requestOf, type Sent, wishIn } from './wish.ts';

/** What to show after a move: the query of an address under `/quiz`, and what to say above it. */
export interface Landing {
  query?: Sent;
  said?: readonly Message[];
}

type Step = (context: Context, sent: Sent, open: Sitting) => unknown;

/** The moves that leave the learner in the quiz. */
const STEPS = new Map<string, Step>([
  ['predict', (context, sent, open) => proctor.predict(context, { prediction: predictionIn(sent, open) })],
  ['next', (context) => proctor.next(context, {})],
  ['answer', (context, sent) => proctor.answer(context, { text: textIn(sent) })],
  [
    'confidence',
    (context, sent) => proctor.confidence.fromOutside(context, { confidence: Number(textIn(sent)) || textIn(sent) }),
  ],
  ['grade', (context, sent) => grade(context, sent.get('verdict'))],
  ['cause', markCause],
  ['misread', confirmMisreading],
  ['hint', (context) => proctor.hint(context, {})],
  ['skip', (context) => proctor.skip(context, {})],
  ['faulty', (context, sent) => proctor.voidIt(context, { reason: textIn(sent), faulty: true })],
  ['abandon', (context) => proctor.abandon(context, {})],
]);

/** With a quiz open it starts nothing, unless the learner chose to drop that very one. */
export function begin(context: Context, sent: Sent): Landing {
  const wish = wishIn(sent);
  const open = sitting(context, {});
  if (open !== null && sent.get('replace') !== open.quiz) return { query: wish };
  const { warnings } = start(context, { ...requestOf(wish), replace: open !== null });
  askIfIdle(context);
  return { said: asMessages(warnings) };
}

export async function step(context: Context, sent: Sent): Promise<Landing> {
  const open = sitting(context, {});
  const move = sent.get('move') ?? '';
  if (open === null && move === 'score') return { query: resultsOf(sent.get('quiz') ?? '') };
  // Another door or tab may have gone on meanwhile, and this answer must not land on another question.
  if (open?.place !== sent.get('place')) return { said: [(w) => (open === null ? w.endedElsewhere : w.movedOn)] };
  if (move === 'score' || move === 'again') {
    const { warnings, proposal } = finish(context, { quiz: open.quiz });
    if (move === 'score' || proposal !== null) return { query: resultsOf(open.quiz), said: asMessages(warnings) };
    return begin(context, new URLSearchParams({ style: open.style, node: open.scope ?? '' }));
  }
  const take = STEPS.get(move);
  if (take === undefined) throw new LstackError('usage', `A quiz has no step "${move}". Reload the page.`);
  await take(context, sent, open);
  askIfIdle(context);
  return { said: move === 'faulty' ? [(w) => w.dropped] : [] };
}

/** The moves on a finished quiz. */
export function settle(context: Context, sent: Sent): Landing {
  const quiz = sent.get('quiz') ?? '';
  const land = (warnings: readonly string[], ...said: Message[]): Landing => ({
    query: resultsOf(quiz),
    said: [...said, ...asMessages(warnings)],
  });
  const move = sent.get('move');
  if (move === 'undo')
    return land(undoQuiz.fromOutside(context, { quiz, apply: sent.get('apply') }).warnings, (w) => w.undone);
  const { pending, keep_scope } = results(context, { quiz });
  if (move === 'preview') return land(finish(context, { quiz }).warnings);
  if (move === 'dismiss' && pending !== null) discard(context, { proposal: pending });
  if (move === 'keep' && keep_scope !== undefined) scope(context, { source_type: keep_scope.source_type });
  if (move !== 'decide') return move === 'keep' ? land([], (w) => w.kept) : land([]);
  const only = [...sent].flatMap(([name, value]) =>
    name.startsWith('write:') && value === 'yes' ? name.slice(6) : [],
  );
  try {
    return land(decideQuiz.fromOutside(context, { quiz, preview: sent.get('preview'), only }).warnings);
  } catch (error) {
    if (error instanceof LstackError && error.code === 'stale') return land([], (w) => w.stale);
    throw error;
  }
}

export function resultsOf(quiz: string): Sent {
  return new URLSearchParams({ results: quiz });
}

/** With no feedback on the screen there is nothing to pause for. */
function askIfIdle(context: Context): void {
  const open = sitting(context, {});
  if (open?.phase === 'ready' && open.question === null) proctor.next(context, {});
}

function grade(context: Context, verdict: string | null, cause?: string | null): void {
  proctor.grade.fromOutside(context, { verdict, cause, by: 'learner' });
}

function markCause(context: Context, sent: Sent, { marking, phase }: Sitting): void {
  grade(context, marking?.verdict ?? null, sent.get('cause'));
  if (phase === 'ready') proctor.next(context, {});
}

/** The learner is the judge here, so their account of the misreading is what confirms it. */
function confirmMisreading(context: Context, sent: Sent): void {
  proctor.probe(context, { text: textIn(sent) });
  grade(context, 'slip');
}

function predictionIn(sent: Sent, { total }: Sitting): string {
  return textIn(sent) === '' ? 'none' : `${textIn(sent)}/${total}`;
}

/** Ticked options arrive one by one. */
function textIn(sent: Sent): string {
  return sent.getAll('text').join(', ');
}

function asMessages(warnings: readonly string[]): Message[] {
  return warnings.map((warning) => () => warning);
}
