import rehypeStringify from 'rehype-stringify';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';
import { unpaused } from '../../core/model/branch.ts';
import { topicsAmong } from '../../core/model/heading.ts';
import type { Node } from '../../core/model/node.ts';
import { basename } from '../../core/model/paths.ts';
import type { Question } from '../../core/model/question.ts';
import { topicChance } from '../../core/plan/readiness.ts';
import { nextExamOf } from '../../core/plan/scope.ts';
import { SHEET_WORDS } from '../../locales/sheet.ts';
import { leadLanguage, lineSpeaker } from '../../locales/wording.ts';
import { termCards } from '../../markdown/body/entries.ts';
import { type Mark, replaceMarks } from '../../markdown/body/marks.ts';
import { parseSafely } from '../../markdown/body/parse-safely.ts';
import { sectionsNamed, sectionsOf } from '../../markdown/body/sections.ts';
import { type Macros, macrosOf, typesetTex } from '../../markdown/body/typeset.ts';
import { escapeHtml } from '../../markdown/escape-html.ts';
import { openMistakes } from '../../progress/mistakes.ts';
import { keyOf } from '../../quiz/marking/mark.ts';
import { cardRecallOf } from '../../quiz/questions/course.ts';
import type { Export, Exported, ExportSource } from '../format.ts';

export const sheetExport: Export = {
  name: 'sheet',
  extensions: ['.html', '.htm'],
  unit: 'topic',
  advice: 'Open it in a browser, and print it. It shows the answers to your open mistakes.',
  write,
};

/** A few printed pages. */
const MOST_TOPICS = 12;
const MISTAKES_PER_TOPIC = 10;

const STYLE = `body{font:11pt/1.4 system-ui,sans-serif;max-width:60em;margin:1.5em auto;padding:0 1em}
main{columns:24em;column-gap:2em}h2{font-size:1.15em;border-bottom:1px solid;margin:0 0 .3em;padding-top:.9em}
h3{font-size:1em;margin:.6em 0 .2em}h2,h3,dt{break-after:avoid}p,ul,ol,dl,pre{margin:.3em 0}dl div{break-inside:avoid;margin:.3em 0}
dt{font-weight:600}dd{margin-left:1em}dt p,dd p{margin:0}pre{white-space:pre-wrap}table{border-collapse:collapse}
td,th{border:1px solid #999;padding:.1em .4em}@media print{body{font-size:9.5pt;margin:0;max-width:none}}`;

function write(source: ExportSource): Exported {
  const { tree, settings, branch } = source;
  const questions = source.questions();
  const { today, stock, totals } = questions;
  const say = lineSpeaker(SHEET_WORDS, settings.language);
  const cardRecall = cardRecallOf(questions);
  const exam = branch === null ? nextExamOf(tree, settings, today) : undefined;
  // What was never studied cannot be revised, so it comes after all that was.
  const weakestFirst = (exam?.nodes ?? topicsAmong(tree, branch === null ? unpaused(tree) : source.nodes))
    .map((node) => ({ node, chance: topicChance(questions, node, node.fields, today, cardRecall(node, today)) ?? 2 }))
    .sort((a, b) => a.chance - b.chance);
  const sectionOf = (node: Node): string | null => {
    const stored = new Map([...stock.stored(node), ...stock.terms(node)].map((question) => [question.id, question]));
    const missed = openMistakes(totals)
      .filter((one) => one.node === node.id)
      .sort((a, b) => b.misses - a.misses);
    const mistakes = missed
      .slice(0, MISTAKES_PER_TOPIC)
      .map(({ question, prompt }) => sidesOf(stored.get(question), prompt));
    const summary = sectionsNamed(sectionsOf(node), 'summary').map(({ start, end }) => node.text.slice(start, end));
    const macros = macrosOf(node.text);
    const body =
      htmlOf(summary.join('\n'), macros) +
      listOf(
        say((w) => w.terms),
        termCards(node),
        macros,
      ) +
      listOf(
        say((w) => w.mistakes),
        mistakes,
        macros,
      );
    return body.trim() === '' ? null : `<section><h2>${escapeHtml(node.title)}</h2>\n${body}</section>`;
  };
  const sections: string[] = [];
  for (const { node } of weakestFirst) {
    const section = sectionOf(node);
    if (section !== null && sections.push(section) === MOST_TOPICS) break;
  }
  const title = escapeHtml(`${say((w) => w.title)}: ${branch?.title ?? settings.title}`);
  const text = `<!doctype html>
<html lang="${leadLanguage(settings.language)}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width"><title>${title}</title><style>${STYLE}</style></head>
<body><h1>${title}</h1><p>${today} · ${say((w) => (sections.length === 0 ? w.nothing : w.order))}</p>
<main>${sections.join('\n')}</main></body></html>
`;
  return { text, count: sections.length };
}

/** A question that an agent wrote is in no note, so only the start that its verdict `kept` can be shown. */
function sidesOf(question: Question | undefined, kept: string): { front: string; back: string } {
  if (question === undefined) return { front: kept, back: '' };
  const key = question.options ? question.answer : keyOf(question);
  return { front: question.prompt, back: [key, question.explanation].filter(Boolean).join('\n\n') };
}

function listOf(heading: string, entries: readonly { front: string; back: string }[], macros: Macros): string {
  const rows = entries.map(
    ({ front, back }) => `<div><dt>${htmlOf(front, macros)}</dt><dd>${htmlOf(back, macros)}</dd></div>`,
  );
  return rows.length === 0 ? '' : `<h3>${heading}</h3><dl>${rows.join('\n')}</dl>\n`;
}

const STAND_IN = /\ufdd0(\d+)\ufdd1/g;
const writer = unified().use(rehypeStringify).freeze();

/** The file stands alone, so a link is only its words, and a picture only its name. */
function htmlOf(markdown: string, macros: Macros): string {
  const marks: Mark[] = [];
  const tree = parseSafely(
    replaceMarks(markdown.replace(/[\ufdd0\ufdd1]/g, ''), (mark) => `\ufdd0${marks.push(mark) - 1}\ufdd1`),
  );
  visit(tree, 'element', (node) => {
    if (node.tagName === 'img')
      node.children = [{ type: 'text', value: `[${node.properties.alt || node.properties.src}]` }];
    if (node.tagName === 'img' || node.tagName === 'a') node.tagName = 'span';
    node.properties = node.tagName === 'ol' ? { start: node.properties.start } : {};
  });
  return writer.stringify(tree).replace(STAND_IN, (_, place: string) => {
    const mark = marks[Number(place)];
    if (mark?.kind !== 'math') return escapeHtml(mark?.alias.trim() || basename(mark?.destination ?? ''));
    const set = typesetTex(mark, 'mathml', macros);
    return 'html' in set ? set.html : `<code>${escapeHtml(mark.source)}</code>`;
  });
}
