import { Scanner } from '../scan/scanner.ts';
import { maskOf } from '../scan/spans.ts';

/** A whole text, at the same length, with its code blocks, code spans, dollar math and comments blotted out. */
export function maskOfText(text: string): string {
  const scanner = new Scanner(text, { start: 0, end: text.length, line: 1 });
  let mask = '';
  while (scanner.next()) {
    const piece = text.slice(scanner.start, scanner.after);
    mask += scanner.kind === 'fence' || scanner.kind === 'code' ? '\0'.repeat(piece.length) : maskOf(piece);
  }
  return mask;
}
