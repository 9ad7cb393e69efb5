import { findFences } from '../../markdown/frontmatter/fences.ts';
import { splitNumbering } from '../node/id.ts';
import { oneLine } from '../node/new-text.ts';
import type { Topic } from './topic.ts';

const NO_HEADING = 7;
/** In characters. */
const LONG_LINE = 50;
const TAB = '    ';
const HEADING = /^(#{1,6}) /;
const BULLET = /^(?:[-+*–] |[•◦▪‣·●○] ?)(?:\[[ xX]\] )?/;
const ORDERED = /^(\d{1,3})[.)] /;
const NEEDS = /[(（](?:needs|requires|prereqs?|prerequisites?) ?[:：]/i;
const UNDERLINES = new Map([
  ['=', 1],
  ['-', 2],
]);

/** At one indentation, bullets belong to the numbered line above them, and both to a line with no marker. */
const MARKERS = ['none', 'number', 'bullet'] as const;

interface Row {
  line: number;
  text: string;
  level: number;
  indent: number;
  marker: (typeof MARKERS)[number];
  /** Such as `1.2` or `Week 3`. */
  label: string;
}

/** The topics of nested lists, headings, and numbered or indented lines. Other text is the summary of the topic above it. */
export function readOutline(text: string, warnings: string[]): Topic[] {
  const rows = rowsOf(text, warnings);
  const isBare = !rows.some(isMarked);
  const topics: Topic[] = [];
  const open: { row: Row; topic: Topic }[] = [];
  rows.forEach((row, index) => {
    const next = rows[index + 1];
    const openRows = open.map((above) => above.row);
    if (isBare || isMarked(row) || leadsList(row, next, openRows.at(-1)) || isNested(row, next, openRows)) {
      open.length = open.findLastIndex((above) => holds(above.row, row)) + 1;
      const topic = topicOf(row, open.at(-1)?.topic ?? null);
      open.push({ row, topic });
      topics.push(topic);
      return;
    }
    const above = topics.at(-1);
    if (above) above.summary += `${row.text}\n`;
    else warnings.push(`Line ${row.line} of the tree stands before the first topic, so it is left out.`);
  });
  return topics;
}

function rowsOf(text: string, warnings: string[]): Row[] {
  const fences = findFences(text);
  const lines = text.split(/\r\n?|\n/);
  const first = fences === null || 'rule' in fences ? 0 : text.slice(0, fences.end).split(/\r\n?|\n/).length;
  const rows: Row[] = [];
  let closer: string | undefined;
  lines.slice(first).forEach((written, index) => {
    const line = first + index + 1;
    const words = oneLine(written);
    const opener = /^(?:```|~~~|<!--)/.exec(words)?.[0];
    const last = rows.at(-1);
    if (closer !== undefined) {
      if (words.includes(closer)) closer = undefined;
    } else if (opener !== undefined) {
      const end = opener === '<!--' ? '-->' : opener;
      closer = words.replace(/^[`~]+/, '').includes(end) ? undefined : end;
      warnings.push(`Line ${line} of the tree begins code or a comment, which is left out.`);
    } else if (/^[-=*_ ]+$/.test(words)) {
      const isUnderline = words.length > 1 && last?.line === line - 1 && last.marker === 'none';
      if (isUnderline) last.level = Math.min(last.level, UNDERLINES.get(words.charAt(0)) ?? NO_HEADING);
    } else if (words !== '') {
      const margin = written.slice(0, written.length - written.trimStart().length);
      rows.push(rowOf(words, line, margin.replace(/[\t\u3000]/g, TAB).length));
    }
  });
  // Without bullets, several lines that are indented by one space are meant so.
  const stepsByOne =
    rows.filter(({ indent }) => indent === 1).length > 1 && rows.every(({ marker }) => marker !== 'bullet');
  return stepsByOne ? rows.map((row) => ({ ...row, indent: row.indent * 2 })) : rows;
}

function rowOf(words: string, line: number, indent: number): Row {
  const [mark = '', held = ''] = HEADING.exec(words) ?? BULLET.exec(words) ?? ORDERED.exec(words) ?? [];
  const text = words.slice(mark.length);
  const { label } = splitNumbering(withoutMarkup(text));
  if (HEADING.test(words)) {
    return { line, text: text.replace(/ #+$/, ''), level: held.length, indent: 0, marker: 'none', label };
  }
  const row = { line, text, level: NO_HEADING, indent, label: held || label };
  if (BULLET.test(words)) return { ...row, marker: 'bullet' };
  return { ...row, marker: /^\d/.test(row.label) ? 'number' : 'none' };
}

/** "Graphs" above a list is a topic. Under a heading, such a line only introduces the list, unless it is bold. */
function leadsList(row: Row, next: Row | undefined, above: Row | undefined): boolean {
  if (next === undefined || next.marker === 'none' || !holds(row, next) || /[.!。]$/.test(row.text)) return false;
  if (row.text.startsWith('**') || above === undefined) return true;
  return above.level === NO_HEADING && above.marker !== 'none' && row.indent <= above.indent;
}

function isMarked({ level, marker, label }: Row): boolean {
  return level < NO_HEADING || marker !== 'none' || label !== '';
}

/** A line with no marker is a topic if indentation gives it a parent or a child, or if it follows such a topic. */
function isNested(row: Row, next: Row | undefined, open: readonly Row[]): boolean {
  if (isProse(row, next)) return false;
  const last = open.at(-1);
  const hasChild = next !== undefined && !isMarked(next) && isIndented(next, row) && !isProse(next, undefined);
  return hasChild || (last !== undefined && !isMarked(last)) || open.some((above) => isIndented(row, above));
}

/** A sentence, or the start of one that wraps to the next line. */
function isProse({ text, line }: Row, next: Row | undefined): boolean {
  if (NEEDS.test(text)) return false;
  const wraps = next?.line === line + 1 && !isMarked(next) && text.length > LONG_LINE && /^[a-z]/.test(next.text);
  return wraps || /(?<!\betc)[.!。]$/.test(text);
}

/** As in Markdown, one stray space nests nothing. */
function isIndented(row: Row, above: Row): boolean {
  return row.indent - above.indent > 1;
}

function holds(above: Row, row: Row): boolean {
  if (above.level !== row.level) return above.level < row.level;
  if (isIndented(row, above) || isIndented(above, row)) return above.indent < row.indent;
  const number = /[\d.]+$/.exec(above.label)?.[0];
  if (number !== undefined && row.label.startsWith(`${number}.`)) return true;
  return MARKERS.indexOf(above.marker) < MARKERS.indexOf(row.marker);
}

function topicOf({ text, line }: Row, parent: Topic | null): Topic {
  const needs = NEEDS.exec(text);
  const listed = needs === null ? '' : text.slice(needs.index + needs[0].length).replace(/[)）]\.?$/, '');
  const prereqs = listed.split(/[,，、;]/).map(withoutMarkup);
  const title = withoutMarkup(text.slice(0, needs?.index));
  return { title, parent, line, prereqs: prereqs.filter(Boolean), sources: [], summary: '' };
}

function withoutMarkup(text: string): string {
  return text
    .replace(/\[\[(?:[^[\]|]{0,200}\|)?([^[\]|]{1,200})\]\]/g, '$1')
    .replace(/\[([^[\]]{1,200})\]\([^()\s]{0,500}\)/g, '$1')
    .replace(/\*\*([^*]{1,200})\*\*/g, '$1')
    .trim()
    .replace(/[:：]$/, '');
}
