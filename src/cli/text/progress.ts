import { asTyped } from '../../actions/look/plain-side.ts';
import { beltOf, factsOf, tablesOf } from '../../actions/look/progress.ts';
import { type ProgressWords, progressWords } from '../../locales/progress.ts';
import type { Report } from '../../progress/report.ts';
import { paragraphs, table, widthOf } from './layout.ts';
import type { Paint } from './paint.ts';

const MOST_ROWS = 30;
const MOST_MISTAKES = 5;
/** Columns. */
const WIDEST_TITLE = 36;
const WIDEST_PROMPT = 60;

export function progressText(report: Report, paint: Paint): string {
  const say = progressWords(report.language);
  const tables = tablesOf(report, say, {
    branch: ({ depth, title }) => `${'  '.repeat(depth)}${clipped(title, WIDEST_TITLE)}`,
    indent: '  ',
    text: (text) => clipped(text, WIDEST_TITLE),
  });
  return paragraphs(
    report.gamification ? beltLines(report, say, paint) : [],
    table(factsOf(report, say).map(([name, value]) => [paint.dim(name), value])),
    ...tables.map(({ title, head, rows }) => [
      paint.bold(title),
      ...table([head.map((name) => paint.dim(name)), ...rows.slice(0, MOST_ROWS)], '  '),
      ...rest(rows.length - MOST_ROWS, `${report.folder}/index.md`, say, paint),
    ]),
    mistakeLines(report, say, paint),
  );
}

function beltLines(report: Report, say: ProgressWords, paint: Paint): string[] {
  const { name, bar, needs } = beltOf(report, say);
  const { bold, yellow, green, blue } = paint;
  const colours = { white: bold, yellow, orange: yellow, green, blue, brown: yellow, black: bold };
  const colour = colours[report.belt];
  return [`${bold(colour(name))}  ${bar.replace(/█+/, colour)}`, ...needs.map((line) => paint.dim(line))];
}

function mistakeLines({ open_mistakes: open, total, folder }: Report, say: ProgressWords, paint: Paint): string[] {
  if (open.length === 0) return total === 0 ? [] : [say((w) => w.noMistakes)];
  const rows = open
    .slice(0, MOST_MISTAKES)
    .map(({ last_missed, prompt, question }) => [
      paint.dim(last_missed),
      clipped(asTyped(prompt || question), WIDEST_PROMPT),
    ]);
  return [
    paint.bold(`${say((w) => w.openMistakes)} (${open.length})`),
    ...table(rows, '  '),
    ...rest(open.length - MOST_MISTAKES, `${folder}/mistakes.md`, say, paint),
    `  ${say((w) => w.practise(paint.bold(paint.command('quiz', [], ['--practice', '--mistakes']))))}`,
  ];
}

function rest(count: number, page: string, say: ProgressWords, paint: Paint): string[] {
  return count > 0 ? [paint.dim(`  ${say((w) => w.more(count))} (${paint.command('build')} → ${page})`)] : [];
}

function clipped(text: string, width: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (widthOf(line) <= width) return line;
  const kept = [...line].slice(0, width);
  while (widthOf(kept.join('')) >= width) kept.pop();
  return `${kept.join('')}…`;
}
