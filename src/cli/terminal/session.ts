import { language } from '../../actions/look/language.ts';
import { show } from '../../actions/look/show.ts';
import { type Finished, finish } from '../../actions/proctor/finish.ts';
import { start } from '../../actions/proctor/start.ts';
import { status } from '../../actions/proctor/steps.ts';
import type { Overview } from '../../quiz/proctor/replies.ts';
import type { Shell } from '../shell.ts';
import { Interrupted, type Keyboard } from './keyboard.ts';
import { pickNode } from './pick-node.ts';
import { scoreQuiz, settleUnapplied, showNextStep } from './results.ts';
import { Screen } from './screen.ts';
import { showOpening } from './show.ts';
import { type Ending, isOpen, type QuizState, Sitting } from './sitting.ts';

/** What the command line asked for. Options that are not named here go to the proctor as they are. */
export interface Wish {
  node?: string;
  style?: string;
  practice?: boolean;
  mistakes?: boolean;
  replace?: boolean;
  seed?: number;
  chapter?: number;
  from_chapter?: number;
  source_type?: string[];
  mode?: string;
}

/** What a shell reports for a program that Ctrl-C ended. */
const EXIT_INTERRUPTED = 130;

/** One run of `lstack quiz`: what was left over from before, then the quiz that was asked for. */
export async function runSession(shell: Shell, keyboard: Keyboard, wish: Wish): Promise<void> {
  const screen = new Screen(shell, keyboard, language(shell.context(), {}));
  try {
    const finished = await resumeOrBegin(screen, wish);
    if (finished !== null && !finished.advised) showNextStep(screen, finished);
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    screen.print('\n');
    screen.suggest((w) => w.paused, 'quiz');
    shell.exitCode = EXIT_INTERRUPTED;
  }
}

async function resumeOrBegin(screen: Screen, wish: Wish): Promise<Finished | null> {
  // Looked up first, so that a mistyped name is refused before anything is asked.
  const scope = wish.node === undefined ? undefined : show(screen.shell.context(), { node: wish.node }).id;
  const open = status(screen.shell.context(), {});
  if (!isOpen(open)) {
    const settled = await settleUnapplied(screen);
    return settled !== null && isBare(wish) ? settled : begin(screen, wish);
  }
  if (wish.replace) return begin(screen, wish);
  if (open.phase === 'expired') {
    const finished = await sit(screen, open, wish, true);
    return isBare(wish) ? finished : begin(screen, wish);
  }
  const style = wish.style ?? (wish.practice || wish.mistakes ? 'practice' : undefined);
  const same = (scope ?? open.scope) === open.scope && (style ?? open.style) === open.style && !shapesExam(wish);
  const choice = same ? 'resume' : await askAboutOpen(screen, open);
  if (choice === 'resume') return sit(screen, open, wish, true);
  if (choice === 'score') await scoreQuiz(screen, open.quiz);
  return begin(screen, { ...wish, replace: choice === 'replace' });
}

function askAboutOpen(screen: Screen, open: QuizState): Promise<Ending | 'resume'> {
  const { title, answered, total, marking, if_stopped } = open;
  screen.say((w) => w.stillOpen(title, answered, total));
  const canScore = answered > 0 && marking?.verdict !== null;
  if (canScore && if_stopped !== null) screen.plain(if_stopped, screen.paint.dim);
  return screen.choose<Ending | 'resume'>([
    { key: 'g', label: (w) => w.goOn, value: 'resume' },
    canScore && { key: 's', label: (w) => w.scoreFirst, value: 'score' },
    { key: 'r', label: (w) => w.replace, value: 'replace' },
  ]);
}

async function begin(screen: Screen, wish: Wish): Promise<Finished | null> {
  const node = isBare(wish) ? await pickNode(screen) : wish.node;
  const started = start.fromOutside(screen.shell.context(), { ...wish, node, fresh: false, images: false });
  screen.shell.warn(started.warnings);
  return sit(screen, started, wish, false);
}

async function sit(screen: Screen, quiz: Overview, wish: Wish, resumed: boolean): Promise<Finished | null> {
  screen.language = quiz.language;
  showOpening(screen, quiz, resumed);
  const ending = await new Sitting(screen, quiz.quiz).run();
  if (ending === 'replace') return begin(screen, { ...wish, replace: true });
  if (ending === 'again') return anotherRound(screen, quiz, wish);
  return ending === 'score' ? scoreQuiz(screen, quiz.quiz) : null;
}

/** Style and scope come from the round that ended, as it may have been resumed by a bare `lstack quiz`. */
async function anotherRound(
  screen: Screen,
  { quiz, scored, style, scope }: Overview,
  wish: Wish,
): Promise<Finished | null> {
  if (scored) await scoreQuiz(screen, quiz);
  else screen.shell.warn(finish(screen.shell.context(), { quiz }).warnings);
  const seed = wish.seed === undefined ? undefined : wish.seed + 1;
  const asked = wish.style === style ? wish : {};
  return begin(screen, { ...asked, style, node: scope ?? undefined, seed, replace: false });
}

function isBare(wish: Wish): boolean {
  const { node, style, practice, mistakes } = wish;
  return node === undefined && style === undefined && !practice && !mistakes && !shapesExam(wish);
}

function shapesExam({ chapter, from_chapter, source_type, mode }: Wish): boolean {
  return (chapter ?? from_chapter ?? source_type ?? mode) !== undefined;
}
