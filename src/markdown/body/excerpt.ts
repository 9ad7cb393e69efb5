import { Scanner } from '../scan/scanner.ts';

/** Headings match as in Obsidian's links, which leave out most punctuation and ignore letter case. */
export function headingKey(heading: string): string {
  return (
    heading
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).join('-');
}

/** What `![[note#part]]` shows: a heading with all that is under it, or the block marked `^id`. Null if neither. */
export function excerptOf(markdown: string, part: string): string | null {
  return part.startsWith('^') ? blockOf(markdown, part) : underHeading(markdown, headingKey(part));
}

function underHeading(text: string, key: string): string | null {
  const scanner = new Scanner(text, { start: 0, end: text.length, line: 1 });
  let found: { start: number; level: number } | undefined;
  while (scanner.next()) {
    const { kind, start, level } = scanner;
    if (kind !== 'heading') continue;
    if (found && level <= found.level) return text.slice(found.start, start);
    if (!found && headingKey(scanner.heading()) === key) found = { start, level };
  }
  return found ? text.slice(found.start) : null;
}

function blockOf(text: string, id: string): string | null {
  const scanner = new Scanner(text, { start: 0, end: text.length, line: 1 });
  let blockStart = 0;
  let isAfterGap = true;
  while (scanner.next()) {
    const { kind, start, end, content, startsItem } = scanner;
    const words = text.slice(content, end).trim();
    // Under a table or a quote the id stands alone, after a blank line.
    if (kind === 'text' && words === id) return text.slice(blockStart, start);
    if (text.slice(start, end).trim() !== '' && (isAfterGap || startsItem)) blockStart = start;
    if (kind === 'text' && words.endsWith(` ${id}`)) return text.slice(blockStart, end);
    isAfterGap = kind === 'heading' || text.slice(start, end).trim() === '';
  }
  return null;
}
