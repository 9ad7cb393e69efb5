import { markerFor } from '../../core/model/file-names.ts';
import type { Layout } from '../../core/model/layout.ts';
import type { Tree } from '../../core/model/tree.ts';
import { type ProgressWords, progressWords } from '../../locales/progress.ts';
import type { Mistake } from '../../progress/mistakes.ts';
import type { TitledScore } from '../../progress/quizzes.ts';
import type { Report } from '../../progress/report.ts';
import { anchorOf, notebookFolder } from '../notebook.ts';
import { inlineText, linkTo, literalText } from '../text.ts';
import { beltOf, factsOf, hasAnswered, type Table, tablesOf } from './tables.ts';

export interface ProgressSource {
  report: Report;
  quizzes: readonly TitledScore[];
  tree: Tree;
}

interface ProgressView {
  path: string;
  /** Its paragraphs. */
  render: (source: ProgressSource, say: ProgressWords) => string[];
}

export function progressViews(layout: Layout): ProgressView[] {
  return [
    { path: `${layout.progressFolder}/index.md`, render: index },
    { path: `${layout.progressFolder}/mistakes.md`, render: mistakes },
    { path: `${notebookFolder(layout)}/index.md`, render: notebook },
  ];
}

export function progressPage({ render }: ProgressView, source: ProgressSource): string {
  const { today, language } = source.report;
  return `${markerFor(today)}\n${render(source, progressWords(language)).join('\n\n')}\n`;
}

function index({ report }: ProgressSource, say: ProgressWords): string[] {
  const { name, bar, needs } = beltOf(report, say);
  const tables = tablesOf(report, say, {
    branch: (branch) =>
      `${'&emsp;'.repeat(branch.depth)}${linkTo({ ...branch, isFolder: branch.is_folder }, report.folder)}`,
    indent: '&emsp;',
    text: inlineText,
  });
  const facts = [
    ...factsOf(report, say).map(([fact, value]) => `- ${fact}: ${value}`),
    `- [${say((w) => w.openMistakes)}](mistakes.md): ${report.open_mistakes.length}`,
    `- [${say((w) => w.notebook)}](notebook/index.md)`,
  ];
  return [
    `# ${say((w) => w.progress)}`,
    ...(report.gamification ? [`**${name}** ${bar}`, ...needs] : []),
    facts.join('\n'),
    ...tables.flatMap((one) => [`## ${one.title}`, table(one)]),
  ];
}

function mistakes({ report, tree }: ProgressSource, say: ProgressWords): string[] {
  const title = `# ${say((w) => w.openMistakes)}`;
  if (report.open_mistakes.length === 0) return [title, say((w) => w.noMistakes)];
  const row = ({ prompt, question, node, last_missed, misses, cause, quiz, item }: Mistake): string[] => {
    const found = node === null ? undefined : tree.get(node);
    return [
      inlineText(prompt || question),
      found ? linkTo(found, report.folder) : literalText(node ?? ''),
      quiz === null || item === null
        ? last_missed
        : `[${last_missed}](notebook/${encodeURIComponent(quiz)}.md#${anchorOf(item)})`,
      String(misses),
      cause === null ? '' : say((w) => w.causes[cause]),
    ];
  };
  const head = (['question', 'node', 'lastMissed', 'misses', 'cause'] as const).map((name) => say((w) => w[name]));
  return [
    title,
    `${say((w) => w.howToClose)} ${say((w) => w.practise('`lstack quiz --practice --mistakes`'))}`,
    table({ head, rows: report.open_mistakes.map(row) }),
  ];
}

function notebook({ quizzes, report }: ProgressSource, say: ProgressWords): string[] {
  const rows = quizzes.toReversed().map(({ quiz, day, style, title, correct, total }) => {
    const name = inlineText(title ?? '') || say((w) => w.unfinished);
    return [day, `[${name}](${encodeURIComponent(quiz)}.md)`, literalText(style), `${correct}/${total}`];
  });
  const head = (['day', 'quiz', 'style', 'score'] as const).map((name) => say((w) => w[name]));
  const empty = say((w) => (hasAnswered(report) ? w.noQuizYet : w.nothingYet));
  return [`# ${say((w) => w.notebook)}`, rows.length === 0 ? empty : table({ head, rows })];
}

function table({ head, rows }: Omit<Table, 'title'>): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
