import { Scanner } from '../../../markdown/scan/scanner.ts';
import { bodyOf } from '../../../markdown/sections.ts';

export interface Heading {
  level: number;
  words: string;
  start: number;
  end: number;
}

/** Those outside code, lists and quotes. */
export function headingsOf(text: string, bodyStart = 0): Heading[] {
  const headings: Heading[] = [];
  const scanner = new Scanner(text, bodyOf({ text, bodyStart }));
  while (scanner.next()) {
    const { kind, depth, level, start, end } = scanner;
    if (kind === 'heading' && depth === 0) headings.push({ level, words: scanner.heading(), start, end });
  }
  return headings;
}
