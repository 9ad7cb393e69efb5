import { plainAnswer } from '../../actions/look/plain-side.ts';
import type { Written } from '../../actions/proctor/finish.ts';
import { hasMasks, needsListening } from '../../actions/proctor/play.ts';
import type { Verdict } from '../../core/model/verdict.ts';
import { countLine } from '../../locales/turn.ts';
import type { Asking, Marking } from '../../quiz/proctor/replies.ts';
import type { Message, OpenQuiz, Turn } from '../../quiz/proctor/turn.ts';
import { printable } from '../text/printable.ts';
import type { Screen } from './screen.ts';

const BAR = 20;
const MARKS = {
  correct: ['✓', 'green'],
  partial: ['~', 'yellow'],
  incorrect: ['✗', 'red'],
  slip: ['~', 'yellow'],
  skipped: ['–', 'yellow'],
  unmarked: ['–', 'dim'],
} as const satisfies Record<Verdict, unknown>;

export function showOpening(
  screen: Screen,
  { title, total, answered, notes }: OpenQuiz,
  turn: Turn,
  resumed: boolean,
): void {
  const { paint } = screen;
  screen.print();
  screen.plain(`${title} · ${screen.label((w) => countLine(turn, undefined, total, w))}`, paint.bold);
  if (resumed) screen.say((w) => w.resuming(answered, total));
  for (const note of notes) screen.plain(note, paint.yellow);
  if (turn.clock === null) screen.say((w) => w.canLeave, paint.dim);
}

export function showQuestion(screen: Screen, question: Asking, { total }: OpenQuiz, turn: Turn): void {
  const { paint } = screen;
  const { number, node_title, label, prompt, options, hint, marks } = question;
  const seconds = turn.clock?.secondsLeft ?? null;
  const filled = Math.round((BAR * (number - 1)) / total);
  screen.print();
  screen.legend([
    paint.cyan('━'.repeat(filled)) + paint.dim('─'.repeat(BAR - filled)),
    paint.bold(screen.label((w) => countLine(turn, number, total, w))),
    ...(node_title === null ? [] : [paint.dim(printable(node_title))]),
    ...(marks === undefined ? [] : [screen.label((w) => w.marks(marks))]),
    ...(seconds === null ? [] : [paint.yellow(screen.label((w) => w.timeLeft(seconds)))]),
  ]);
  if (label !== null) screen.plain(label, paint.yellow);
  screen.print();
  showAssets(screen, question.assets);
  // A quiz that was begun in the page can hold masks.
  if (hasMasks(prompt)) screen.say((w) => w.needsPage, paint.yellow);
  else screen.markdown(prompt);
  if (needsListening(prompt)) screen.say((w) => w.needsVoice, paint.yellow);
  for (const [place, option] of options.entries()) {
    screen.markdown(`  ${String.fromCharCode(65 + place)}.${option.includes('\n') ? '\n' : ' '}${option}`);
  }
  if (hint !== null) showField(screen, (w) => w.hint, hint);
  screen.print();
}

export function showGiven(screen: Screen, { given, reason }: Marking): void {
  if (!given) return;
  const text = [given, reason].filter(Boolean).join('\n');
  screen.print(
    `${screen.paint.bold(`${screen.label((w) => w.given)}:`)}${text.includes('\n') ? '\n' : ' '}${printable(text)}`,
  );
}

export function showVerdict(screen: Screen, verdict: Verdict): void {
  const [mark, colour] = MARKS[verdict];
  screen.plain(`${mark} ${screen.label((w) => w.verdicts[verdict])}`, screen.paint[colour]);
}

export function showKey(screen: Screen, marking: Marking): void {
  const { key, explanation, explanation_title, assets, keywords, guidance, remarks } = marking;
  if (key !== null) showField(screen, (w) => w.key, plainAnswer(key));
  // A style may quote the explanation in its own remarks, under a label.
  const isNew = (text: string | null): text is string => !!text && !remarks.some((remark) => remark.includes(text));
  if (isNew(explanation_title)) screen.plain(explanation_title, screen.paint.yellow);
  if (isNew(explanation)) screen.markdown(plainAnswer(explanation));
  showAssets(screen, assets);
  if (keywords?.covered.length) showField(screen, (w) => w.covered, keywords.covered.join(', '));
  if (keywords?.missing.length) showField(screen, (w) => w.missing, keywords.missing.join(', '));
  if (guidance) screen.markdown(guidance);
}

/** Closes the feedback on a question that has a source. `notebook` is undefined when an earlier run gave the verdict. */
export function showSource(screen: Screen, { source_line }: Marking, notebook: string | null | undefined): void {
  if (source_line === null) return;
  if (notebook === null) screen.say((w) => w.notSaved, screen.paint.yellow);
  else if (notebook !== undefined) screen.print(screen.paint.dim(`${screen.label((w) => w.notebook)}: ${notebook}`));
  screen.plain(source_line, screen.paint.dim);
}

/** A terminal cannot draw a figure, so it names the file. */
function showAssets(screen: Screen, assets: Marking['assets']): void {
  for (const { label, path } of assets) screen.plain(`${label}: ${path}`, screen.paint.cyan);
}

export function showField(screen: Screen, name: Message, text: string): void {
  screen.markdown(`**${screen.label(name)}:**${text.includes('\n') ? '\n' : ' '}${text}`);
}

/** Results that were written without asking. */
export function showWritten(screen: Screen, written: readonly Written[]): void {
  if (written.length === 0) return;
  for (const { preview } of written) screen.preview(preview);
  screen.print();
  screen.say((w) => w.written(written.map(({ title }) => title).join(', ')), screen.paint.green);
  screen.suggest((w) => w.canUndo, 'undo');
}
