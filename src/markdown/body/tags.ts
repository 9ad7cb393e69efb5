import { findFences } from '../frontmatter/fences.ts';
import { readFrontmatter } from '../frontmatter/read.ts';
import { Scanner } from '../scan/scanner.ts';
import { maskOf, spansOf } from '../scan/spans.ts';

export const SCHEDULE_COMMENT = '<!--SR:';

/** As Obsidian reads one: after a space, and up to a space or punctuation other than `-`, `_` and `/`. */
const TAG = /(?<!\S)#([^\s\0!-,.:-@[-^`{-~\u2000-\u200b\u2010-\u206f\u3001\u3002\uff0c]+)/g;
const TAGS_PROPERTY = /^[ \t]*["']?tags?["']?[ \t]*:(.*(?:[\r\n]+[ \t-].*)*)/gim;

/** A note's tags, from its properties and its text, without `#`. Nothing in code or math counts. */
export function tagsOf(text: string): { tags: string[]; hasScheduleComment: boolean } {
  const fences = findFences(text);
  const hasHeader = fences !== null && !('rule' in fences);
  const tags = fences === null ? [] : headerTags(text);
  let hasScheduleComment = false;
  const scanner = new Scanner(text, { start: hasHeader ? fences.bodyStart : 0, end: text.length, line: 1 });
  while (scanner.next()) {
    if (scanner.kind !== 'text' && scanner.kind !== 'heading') continue;
    const piece = text.slice(scanner.content, scanner.end);
    tags.push(...tagsInLine(piece));
    hasScheduleComment ||=
      piece.includes(SCHEDULE_COMMENT) && spansOf(piece).some(({ start }) => piece.startsWith(SCHEDULE_COMMENT, start));
  }
  return { tags, hasScheduleComment };
}

/** The tags in a note's text, each with the offset of its line's content. */
export function bodyTags(text: string, bodyStart: number): { tag: string; at: number }[] {
  const tags: { tag: string; at: number }[] = [];
  if (text.slice(bodyStart).search(TAG) < 0) return tags;
  const scanner = new Scanner(text, { start: bodyStart, end: text.length, line: 1 });
  while (scanner.next()) {
    const { kind, content, end } = scanner;
    if (kind !== 'text' && kind !== 'heading') continue;
    for (const tag of tagsInLine(text.slice(content, end))) tags.push({ tag, at: content });
  }
  return tags;
}

function tagsInLine(line: string): string[] {
  return line.includes('#') ? Array.from(maskOf(line).matchAll(TAG), ([, tag = '']) => tag) : [];
}

/** Broken YAML is searched by line, so that a topic with a slip in its header is named and does not vanish. */
export function headerTags(text: string): string[] {
  const header = readFrontmatter(text);
  const written =
    header !== null && 'properties' in header
      ? Object.entries(header.properties).flatMap(([key, value]) => (/^tags?$/i.test(key) ? value : []))
      : Array.from(headerOf(text).matchAll(TAGS_PROPERTY), ([, value]) => value);
  return written.flatMap((value) => (typeof value === 'string' ? (value.match(/[^\s,#"'[\]]+/g) ?? []) : []));
}

/** A header that is never closed may end anywhere. */
function headerOf(text: string): string {
  const fences = findFences(text);
  return fences === null ? '' : 'rule' in fences ? text : text.slice(0, fences.bodyStart);
}
