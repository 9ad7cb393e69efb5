const LF = 10;
const CR = 13;

/** The line that holds `offset`, from 1. LF, CRLF and a lone CR each end a line. */
export function lineAt(text: string, offset: number): number {
  const above = text.slice(0, Math.max(offset, 0));
  let line = 1;
  for (let at = above.indexOf('\n'); at >= 0; at = above.indexOf('\n', at + 1)) line += 1;
  for (let at = above.indexOf('\r'); at >= 0; at = above.indexOf('\r', at + 1)) {
    if (text.charCodeAt(at + 1) !== LF) line += 1;
  }
  return line;
}

export function hasLoneReturn(text: string): boolean {
  return text.includes('\r') && /\r(?!\n)/.test(text);
}

/** How the text's first line ends; LF if it has only one. */
export function lineEnd(text: string): '\n' | '\r\n' | '\r' {
  const at = text.search(/[\r\n]/);
  if (at < 0 || text[at] === '\n') return '\n';
  return text[at + 1] === '\n' ? '\r\n' : '\r';
}

/** Where the line that holds `offset` begins. */
export function lineStart(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && text.charCodeAt(at - 1) !== LF && text.charCodeAt(at - 1) !== CR) at -= 1;
  return at;
}

/** Where the line after the one that holds `offset` begins, or the text's length. */
export function nextLineStart(text: string, offset: number): number {
  for (let at = offset; at < text.length; at += 1) {
    const code = text.charCodeAt(at);
    if (code === LF || (code === CR && text.charCodeAt(at + 1) !== LF)) return at + 1;
  }
  return text.length;
}

/** `lineAt` for thousands of offsets in one text, where counting from the top for each would take quadratic time. */
export function lineFinder(text: string): (offset: number) => number {
  let ends: number[] | undefined;
  return (offset) => {
    ends ??= Array.from(text.matchAll(/\n|\r(?!\n)/g), ({ index }) => index);
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? Infinity) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
