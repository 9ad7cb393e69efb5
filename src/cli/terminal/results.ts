import { discard } from '../../actions/edit/decide.ts';
import { account, due } from '../../actions/look/due.ts';
import { type Finished, finish, writtenBy } from '../../actions/proctor/finish.ts';
import { decideQuiz, results } from '../../actions/proctor/results.ts';
import { scope } from '../../actions/proctor/scope.ts';
import { LstackError } from '../../core/errors.ts';
import { restOfDay, stepText } from '../../locales/day.ts';
import { scoreLine } from '../../locales/turn.ts';
import { commandFor } from '../text/step.ts';
import type { Screen } from './screen.ts';
import { showWritten } from './show.ts';

/** Scores the open quiz, or an earlier one, and writes what the learner agrees to. */
export async function scoreQuiz(screen: Screen, quiz: string): Promise<Finished> {
  const finished = finish(screen.shell.context(), { quiz });
  screen.print();
  screen.say((w) => scoreLine(finished, w), screen.paint.bold);
  for (const block of finished.debrief) screen.markdown(finished.marks ? `\n${block}` : block);
  for (const { line } of finished.nodes) screen.plain(line);
  screen.shell.warn(finished.warnings);
  if (finished.applied) showWritten(screen, writtenBy(finished));
  else if (finished.proposal !== null) await decide(screen, quiz);
  if (finished.keep_scope !== undefined) await offerToKeep(screen, finished.keep_scope);
  return finished;
}

async function offerToKeep(screen: Screen, { question, source_type }: Required<Finished>['keep_scope']): Promise<void> {
  screen.print();
  screen.plain(question, screen.paint.bold);
  const keep = await screen.choose([
    { key: 'y', label: (w) => w.yes, value: true },
    { key: 'n', label: (w) => w.no, value: false },
  ]);
  if (keep) scope(screen.shell.context(), { source_type });
}

/** Quizzes that were scored and then left at the preview. Returns the last of them. */
export async function settleUnapplied(screen: Screen): Promise<Finished | null> {
  let finished: Finished | null = null;
  for (const { quiz, day, proposal } of due(screen.shell.context(), {}).unapplied) {
    screen.say((w) => w.unapplied(day), screen.paint.yellow);
    finished = await scoreQuiz(screen, quiz).catch((error: unknown) => {
      // A quiz whose file was deleted must not stand in the way of every later one.
      if (!(error instanceof LstackError && error.code === 'not_found')) throw error;
      screen.plain(error.message, screen.paint.red);
      return null;
    });
    if (!finished?.proposal && (await screen.confirm((w) => w.cannotWrite))) {
      discard(screen.shell.context(), { proposal });
    }
  }
  return finished;
}

/** The closing words of a quiz: what is left of the day, and its next step. */
export function showNextStep(screen: Screen, { nodes, advice }: Finished): void {
  if (advice !== undefined) return;
  const day = account(screen.shell.context(), {});
  const { next } = day;
  screen.print();
  screen.say((w) => restOfDay(day, w.day));
  if (next !== null) screen.suggest((w) => w.day.next(stepText(next, w.day)), ...commandFor(next));
  else if (nodes.some(({ correct, total }) => correct < total))
    screen.suggest((w) => w.nextMistakes, 'quiz', [], ['--mistakes']);
}

async function decide(screen: Screen, quiz: string): Promise<void> {
  const { shell, paint } = screen;
  const shown = results(shell.context(), { quiz });
  const only: string[] = [];
  for (const { key, title, preview } of shown.parts) {
    screen.preview(preview);
    if (await screen.confirm((w) => w.write(title))) only.push(key);
  }
  screen.print();
  try {
    shell.warn(decideQuiz(shell.context(), { quiz, preview: shown.preview, only }).warnings);
  } catch (error) {
    if (!(error instanceof LstackError && error.code === 'stale')) throw error;
    screen.say((w) => w.stale, paint.yellow);
    return decide(screen, quiz);
  }
  // Read again, as another window may have decided first.
  const { written, parts } = results(shell.context(), { quiz });
  if (written.length > 0) {
    screen.say((w) => w.written(written.join(', ')), paint.green);
    screen.suggest((w) => w.canUndo, 'undo');
  }
  if (parts.length > 0) screen.say((w) => w.declined(parts.map(({ title }) => title).join(', ')));
}
