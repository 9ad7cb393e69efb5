import { isNode } from 'yaml';
import { lineStart, nextLineStart } from '../lines.ts';

export interface Span {
  start: number;
  end: number;
}

/** Puts `text` in place of a span, which may be empty. */
export interface Splice extends Span {
  text: string;
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

/** The splices must not overlap. Insertions at one place keep their order. */
export function spliced(source: string, splices: readonly Splice[]): string {
  let result = '';
  let done = 0;
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(done, start) + text;
    done = end;
  }
  return result + source.slice(done);
}

/** A node's own text, without the line ends that YAML counts to a block. */
export function spanOf(source: string, node: unknown): Span {
  const [start, valueEnd] = (isNode(node) && node.range) || [0, 0];
  return { start, end: start + source.slice(start, valueEnd).trimEnd().length };
}

/** The whole lines that a span touches. */
export function linesOf(source: string, { start, end }: Span): Span {
  return { start: lineStart(source, start), end: nextLineStart(source, end) };
}
