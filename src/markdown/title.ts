import { Scanner } from './scan/scanner.ts';

/** The usual start of a body: a heading with nothing in it that needs a scan. */
const PLAIN_TITLE = /[\r\n]*# ([^\r\n#<%]+)(?:[\r\n]|$)/y;

/** The words of the first `# ` heading outside code, math, comments, lists and quotes. */
export function titleOf(text: string, bodyStart: number): string | null {
  PLAIN_TITLE.lastIndex = bodyStart;
  const plain = PLAIN_TITLE.exec(text)?.[1]?.trim();
  if (plain) return plain;
  const scanner = new Scanner(text, { start: bodyStart, end: text.length, line: 1 });
  while (scanner.next()) {
    const title = scanner.kind === 'heading' && scanner.level === 1 && scanner.depth === 0 && scanner.heading();
    if (title) return title;
  }
  return null;
}
