import { type Heading, headingsOf, sectionKey } from '../../../markdown/body/sections.ts';
import { type CardSyntax, isDeckTag } from '../../../markdown/cards/syntax.ts';
import { Scanner } from '../../../markdown/scan/scanner.ts';
import { maskOf, spansOf } from '../../../markdown/scan/spans.ts';
import { piecesOf } from './forms/pieces.ts';
import { PROPERTY } from './forms/tagged.ts';

interface Prose {
  /** The words of the heading that opens the note and is its only one of that level. */
  heading: string | null;
  text: string;
  /** From lines that held nothing but deck tags. */
  tags: string[];
}

const TAG_LINE = /^(?:#[^\s#]+\s*)+$/;
const LEFTOVER = /^[> \t]*(?:\[!sr\|card-metadata\][-+]?)?\s*$|^%%\s*%%$/;
const NOTHING = /^[\s>*_-]*$/;
const EMPTY_CALLOUT = /^> ?\[![^\]\n]+\].*(?:\n>[ \t]*$)*(?!\n>)$/gm;
const DEEPEST = 6;

/** `rest` is `body` after its cards were taken out. */
export function proseIn(rest: string, body: string, syntax: CardSyntax): Prose {
  const tags: string[] = [];
  const tidied = withoutPluginLines(withoutEmptiedCallouts(rest, body), syntax, tags).replace(/^\s*\n/, '');
  const [first, ...others] = headingsOf(tidied);
  const isTitle = first?.level === 1 && first.start === 0 && others.every(({ level }) => level > 1);
  const below = withoutEmptied(isTitle ? tidied.slice(first.end) : tidied, body);
  const text = withoutPluginLines(demoted(below), syntax, tags);
  const heading = isTitle && !/\{\{|<%|\[\[|\]\(|^$/.test(first.words) ? first.words : null;
  const title = isTitle && heading === null ? `${first.words}\n\n` : '';
  return { heading, text: (title + (NOTHING.test(text) ? '' : text.replace(/^\s*\n/, ''))).trimEnd(), tags };
}

/** Outside code: no scheduling comments, no lines of deck tags, and no two blank lines or rules in a row. */
function withoutPluginLines(text: string, syntax: CardSyntax, tags: string[]): string {
  const scanner = new Scanner(text, { start: 0, end: text.length, line: 1 });
  const lines: string[] = [];
  while (scanner.next()) {
    const source = text.slice(scanner.start, scanner.end);
    const line = scanner.kind === 'text' ? withoutSchedules(source) : source;
    const own = scanner.kind === 'text' && TAG_LINE.test(line) ? line.split(/[#\s]+/).filter(Boolean) : [];
    const isAfterBlank = lines.at(-1) === '';
    if (own.some((tag) => isDeckTag(tag, syntax))) tags.push(...own);
    else if (scanner.kind === 'text' && LEFTOVER.test(line)) continue;
    else if (source.trim() === '' && scanner.kind === 'blank') lines.push(...(isAfterBlank ? [] : ['']));
    else if (scanner.kind !== 'rule' || lines.at(isAfterBlank ? -2 : -1) !== line) lines.push(line);
  }
  return lines.join('\n');
}

function withoutSchedules(line: string): string {
  if (!line.includes('<!--SR:')) return line;
  return spansOf(line)
    .filter(({ kind, start }) => kind === 'comment' && line.startsWith('<!--SR:', start))
    .reduceRight((rest, { start, end }) => rest.slice(0, start).trimEnd() + rest.slice(end), line);
}

/** Drops the callouts that held only cards. A callout that was just a title in `body` stays. */
function withoutEmptiedCallouts(text: string, body: string): string {
  const titles = new Set(body.match(EMPTY_CALLOUT));
  return text.replace(EMPTY_CALLOUT, (callout) => (titles.has(callout) ? callout : ''));
}

/** Drops the headings that had only cards under them. A heading that was empty in `body` is an outline's, and stays. */
function withoutEmptied(text: string, body: string): string {
  const original = headingsOf(body);
  const outline = new Set(original.filter((_, at) => isEmpty(body, original, at)).map(({ words }) => words));
  const headings = headingsOf(text);
  let kept = '';
  let from = 0;
  for (const [at, { words, start }] of headings.entries()) {
    if (!isEmpty(text, headings, at) || (outline.has(words) && sectionKey(words) !== 'cards')) continue;
    kept += text.slice(from, start);
    from = headings[at + 1]?.start ?? text.length;
  }
  return kept + text.slice(from);
}

/** Whether a heading's section, with its subsections, holds only headings and rules. */
function isEmpty(text: string, headings: readonly Heading[], index: number): boolean {
  const level = headings[index]?.level ?? 0;
  for (let at = index; at === index || (headings[at]?.level ?? 0) > level; at++) {
    if (!NOTHING.test(text.slice(headings[at]?.end, headings[at + 1]?.start))) return false;
  }
  return true;
}

/** The node has a title of its own, so a note with first-level headings moves all of its headings down. */
function demoted(text: string): string {
  const headings = headingsOf(text);
  if (headings.every(({ level }) => level > 1)) return text;
  return headings
    .filter(({ level }) => level < DEEPEST)
    .reduceRight((rest, { start }) => `${rest.slice(0, start)}#${rest.slice(start).trimStart()}`, text);
}

/** Rewrites highlights and `key:: value` lines, which a vault that reads whole notes would take for cards. */
export function withoutCardSyntax(prose: string): string {
  return piecesOf({ text: prose, bodyStart: 0 })
    .map(({ kind, text }) => {
      if (kind !== 'text') return text;
      const mask = maskOf(text);
      return text.replace(/==(\S(?:.{0,500}?\S)??)==|::(?= )/g, (mark, words: string | undefined, at: number) => {
        if (mask[at] !== mark[0]) return mark;
        return words !== undefined ? `<mark>${words}</mark>` : PROPERTY.test(text) ? ':' : mark;
      });
    })
    .join('\n');
}
