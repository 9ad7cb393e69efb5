import { composed } from '../natural-order.ts';

/** A backslash escapes only these, so `\alpha` finds itself. */
const ESCAPED = /\\([\\"“”*_:()/\s-])/;
const PIECE = new RegExp(`${ESCAPED.source}|.`, 'gsu');

/** The value with no wildcards, as `id:` takes it. */
export function unescaped(value: string): string {
  return value.replace(new RegExp(ESCAPED, 'g'), '$1');
}

/**
 * A test for a pattern in which `*` is any run of characters and `_` is one. Letter case and Unicode form do not count.
 * `before` and `after` are regular expressions for what must stand at its ends, such as `^` and `$`.
 */
export function wildcardTest(pattern: string, before = '', after = ''): (text: string) => boolean {
  const sources = [before];
  for (const [piece, escaped] of composed(pattern).matchAll(PIECE)) {
    if (piece === '*') sources.push('');
    else sources[sources.length - 1] += piece === '_' ? '.' : sourceOf(escaped ?? piece);
  }
  sources[sources.length - 1] += after;
  // The parts between the stars are found one after another. One expression with many `.*` can take minutes to fail.
  const parts = sources.map((source) => new RegExp(source, 'gisu'));
  return (written) => {
    const text = composed(written);
    let from = 0;
    for (const part of parts) {
      part.lastIndex = from;
      if (!part.test(text)) return false;
      from = part.lastIndex;
    }
    return true;
  };
}

/** A space also finds a line break or a no-break space. */
function sourceOf(character: string): string {
  return /\s/.test(character) ? '\\s' : character.replace(/[\\^$.*+?()[\]{}|/]/, '\\$&');
}
