import { linkMarksOf } from '../scan/link-marks.ts';
import { Scanner } from '../scan/scanner.ts';
import { maskOf, spansOf, withoutComments } from '../scan/spans.ts';
import { type Formula, QUOTE_MARGIN, replaceLatex } from './latex-marks.ts';

/** What Obsidian adds to Markdown, and a CommonMark parser would take apart. `source` is as written. */
export type Mark = Formula | { kind: 'wikilink'; source: string; embed: boolean; destination: string; alias: string };

/**
 * The Markdown without its comments, and with `standIn`'s text for each formula and wikilink. They are found by the
 * scanner that reads cards and links, so a page and a quiz never disagree on whether a dollar is a price.
 */
export function replaceMarks(markdown: string, standIn: (mark: Mark) => string): string {
  const text = replaceLatex(markdown.replace(/\r\n?/g, '\n'), standIn);
  const scanner = new Scanner(text, { start: 0, end: text.length, line: 1 });
  let replaced = '';
  while (scanner.next()) {
    const { kind, start, content, end, after } = scanner;
    if (kind !== 'text' && kind !== 'heading') {
      replaced += text.slice(start, after);
      continue;
    }
    const margin = text.slice(start, content);
    const visible = withoutComments(text.slice(content, end));
    // A line that held only a comment must not split its paragraph, list or table.
    if (kind === 'text' && visible.trim() === '' && !/[^\s>]/.test(margin)) continue;
    const words = replaceWikilinks(replaceMath(visible, margin.includes('>'), standIn), standIn);
    replaced += margin + (kind === 'text' ? words.trimStart() : words) + text.slice(end, after);
  }
  return replaced;
}

function replaceMath(text: string, isQuoted: boolean, standIn: (mark: Mark) => string): string {
  let replaced = '';
  let at = 0;
  for (const { kind, start, end } of spansOf(text)) {
    if (kind !== 'literal' || text[start] !== '$') continue;
    const source = isQuoted ? text.slice(start, end).replace(QUOTE_MARGIN, '\n') : text.slice(start, end);
    const display = source.startsWith('$$');
    const tex = display ? source.slice(2, -2) : source.slice(1, -1);
    replaced += text.slice(at, start) + standIn({ kind: 'math', source, tex, display });
    at = end;
  }
  return replaced + text.slice(at);
}

function replaceWikilinks(text: string, standIn: (mark: Mark) => string): string {
  if (!text.includes('[[')) return text;
  let replaced = '';
  let at = 0;
  for (const { kind, embed, start, end, from, to } of linkMarksOf(maskOf(text))) {
    if (kind !== 'wiki' || text.slice(from, to).trim() === '') continue;
    const alias = text.slice(to, end - 2).replace(/^\\?\|/, '');
    const source = text.slice(start, end);
    replaced += text.slice(at, start);
    replaced += standIn({ kind: 'wikilink', source, embed, destination: text.slice(from, to), alias });
    at = end;
  }
  return replaced + text.slice(at);
}
