import { runEnd } from './finder.ts';

/** A stretch in which nothing is syntax. An `unclosed` one is only its opening mark, and hides nothing. */
interface Span {
  kind: 'literal' | 'comment' | 'unclosed';
  start: number;
  end: number;
}

/** The marks whose spans can hold line ends, with what closes each. */
export const LONG_MARKS: ReadonlyMap<string, string> = new Map([
  ['$$', '$$'],
  ['%%', '%%'],
  ['<!--', '-->'],
]);

const ANY_MARK = /[`$]|%%|<!--|<code>/;
const MARKS = /\\[\\`$<%]|`+|\$\$?|%%|<!--|<code>/g;
const SPACE = /\s/;
const DIGIT = /\d/;

/** The code spans, math and comments of a line, in order. */
export function spansOf(source: string): Span[] {
  const spans: Span[] = [];
  let neverClosed: Set<string> | undefined;
  let lastTicks: Map<number, number> | undefined;
  MARKS.lastIndex = 0;
  for (let match = MARKS.exec(source); match; match = MARKS.exec(source)) {
    const mark = match[0];
    const start = match.index;
    const inside = start + mark.length;
    let end = -1;
    if (mark[0] === '\\' || neverClosed?.has(mark)) continue;
    if (mark[0] === '`') {
      if (!lastTicks || (lastTicks.get(mark.length) ?? -1) > start) end = codeEnd(source, inside, mark.length);
      if (end < 0) lastTicks ??= lastTickRuns(source);
    } else if (mark === '$') {
      end = mathEnd(source, inside);
    } else {
      const closer = LONG_MARKS.get(mark) ?? '</code>';
      const close = source.indexOf(closer, start + 2);
      if (close >= 0) end = close + closer.length;
      else {
        neverClosed = (neverClosed ?? new Set<string>()).add(mark);
        spans.push({ kind: 'unclosed', start, end: inside });
      }
    }
    if (end < 0) continue;
    spans.push({ kind: mark === '%%' || mark === '<!--' ? 'comment' : 'literal', start, end });
    MARKS.lastIndex = end;
  }
  return spans;
}

function codeEnd(source: string, from: number, ticks: number): number {
  for (let at = source.indexOf('`', from); at >= 0; ) {
    const end = runEnd(source, at);
    if (end - at === ticks) return end;
    at = source.indexOf('`', end);
  }
  return -1;
}

/** Where the last run of backticks of each length starts, so that a search that must fail is not made. */
function lastTickRuns(source: string): Map<number, number> {
  return new Map(Array.from(source.matchAll(/`+/g), (run) => [run[0].length, run.index]));
}

/** Dollars are math only when they hug their content and no digit follows, so that two prices are not a formula. */
function mathEnd(source: string, from: number): number {
  if (SPACE.test(source.charAt(from))) return -1;
  for (let at = from; at < source.length; at++) {
    const char = source[at];
    if (char === '\\') at++;
    else if (char === '`' || char === '\n' || char === '\r') return -1;
    else if (char === '$') return SPACE.test(source.charAt(at - 1)) || DIGIT.test(source.charAt(at + 1)) ? -1 : at + 1;
  }
  return -1;
}

/** The source, at the same length, with code, math and comments blotted out: syntax is looked for in this. */
export function maskOf(source: string): string {
  if (!ANY_MARK.test(source)) return source;
  let mask = '';
  let at = 0;
  for (const span of spansOf(source)) {
    if (span.kind === 'unclosed') continue;
    mask += source.slice(at, span.start) + '\0'.repeat(span.end - span.start);
    at = span.end;
  }
  return mask + source.slice(at);
}

export function withoutComments(source: string): string {
  if (!source.includes('<!--') && !source.includes('%%')) return source;
  return outsideComments(source)
    .map(([start, end]) => source.slice(start, end))
    .join('');
}

/** The stretches between its comments. Of the spaces on both sides of a comment, only the first is kept. */
export function outsideComments(source: string): [start: number, end: number][] {
  const stretches: [number, number][] = [];
  let at = 0;
  for (const span of spansOf(source)) {
    if (span.kind !== 'comment') continue;
    stretches.push([at, span.start]);
    at = source[span.start - 1] === ' ' && source[span.end] === ' ' ? span.end + 1 : span.end;
  }
  stretches.push([at, source.length]);
  return stretches;
}
