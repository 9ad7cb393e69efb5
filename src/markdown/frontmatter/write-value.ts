import { isNode, isScalar } from 'yaml';
import { lineStart, nextLineStart } from '../lines.ts';

export type Item = string | number;
type Quote = '"' | "'" | '';

const INDICATOR = /^[\s\-?:,[\]{}#&*!|>'"%@`]|[\s:]$|:\s|\s#/;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFEFF\uFFFE\uFFFF]/u;
const FLOW_SYNTAX = /[,[\]{}:'"]/;

/** Includes the words of YAML 1.1, which other tools still read as booleans. */
const NOT_TEXT = /^(?:|~|null|true|false|yes|no|on|off|[+-]?\.(?:inf|nan))$/i;

/** The quotes that a value of the document was written in. */
export function quoteOf(node: unknown): Quote {
  if (!isScalar(node)) return '';
  if (node.type === 'QUOTE_DOUBLE') return '"';
  return node.type === 'QUOTE_SINGLE' ? "'" : '';
}

/** One line of YAML that reads back as `value`. `quote` is used even where none is needed. */
export function writeScalar(value: Item | boolean | null, quote: Quote, inFlow: boolean): string {
  if (value === null || typeof value === 'boolean' || (typeof value === 'number' && quote === '')) return String(value);
  const text = String(value);
  if (UNPRINTABLE.test(text)) return escaped(text);
  if (quote === '' && isPlain(text, inFlow)) return text;
  // Simple readers strip the quotes and know no escapes, so take the quotes that need none.
  const needsEscapes = /["\\]/.test(text);
  if (text.includes("'") ? quote === "'" && needsEscapes : quote === "'" || needsEscapes) {
    return `'${text.replaceAll("'", "''")}'`;
  }
  return escaped(text);
}

export function writeFlowList(items: readonly Item[], quote: Quote): string {
  return `[${items.map((item) => writeScalar(item, typeof item === 'number' ? '' : quote, true)).join(', ')}]`;
}

export function isPlain(text: string, inFlow: boolean): boolean {
  if (INDICATOR.test(text) || NOT_TEXT.test(text) || !Number.isNaN(Number(text))) return false;
  return !(inFlow && FLOW_SYNTAX.test(text));
}

function escaped(text: string): string {
  const code = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(new RegExp(UNPRINTABLE, 'gu'), code);
}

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
