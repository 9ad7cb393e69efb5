import { diffArrays } from 'diff';
import type { Splice } from '../frontmatter/write-value.ts';
import { lineEnd, lineStart } from '../lines.ts';
import { outsideComments } from '../scan/spans.ts';
import type { Row } from './row.ts';

/** Text as cards read it, with the place in the note of each of its characters. */
export interface TracedText {
  text: string;
  offsets: number[];
}

/** The diff's time grows with the square of this. Past it, the whole text is replaced. */
const MAX_EDITS = 1000;
const WORDS = /[\p{L}\p{N}]+|./gsu;

/** The text of the rows, a line each. */
export function traceRows(note: string, rows: readonly Row[]): TracedText {
  const offsets = rows.flatMap((row, at) => {
    if (at === rows.length - 1) return offsetsOf(note, row);
    // A blank row has no offset of its own: its `start` is that of the row below it.
    return row.text === '' ? [lineEndBefore(note, row.start)] : [...offsetsOf(note, row), row.end];
  });
  return { text: rows.map(({ text }) => text).join('\n'), offsets };
}

export function sliceOf({ text, offsets }: TracedText, start: number, end: number): TracedText {
  return { text: text.slice(start, end), offsets: offsets.slice(start, end) };
}

/** The edits to the note that make `traced` read as `wanted`. Comments within it stay where they are. */
export function splicesFor(note: string, traced: TracedText, wanted: string): Splice[] {
  const [old, next] = [traced.text.match(WORDS) ?? [], wanted.match(WORDS) ?? []];
  const runs = diffArrays<string>(old, next, { maxEditLength: MAX_EDITS }) ?? [
    { value: old, removed: true, added: false },
    { value: next, removed: false, added: true },
  ];
  const after = (offset: number): number => offset + (note.startsWith('\r\n', offset) ? 2 : 1);
  const splices: Splice[] = [];
  let read = 0;
  let place = traced.offsets[0] ?? 0;
  for (const { value, added, removed } of runs) {
    const text = value.join('');
    if (added) {
      splices.push({ start: place, end: place, text: text.replaceAll('\n', lineEnd(note)) });
      continue;
    }
    for (const start of traced.offsets.slice(read, read + text.length)) {
      place = after(start);
      if (removed) splices.push({ start, end: place, text: '' });
    }
    read += text.length;
  }
  return splices;
}

function offsetsOf(note: string, { text, mask, start, textEnd: end }: Row): number[] {
  const source = note.slice(start, end);
  const isCode = mask === '';
  const visible: number[] = [];
  for (const [from, to] of isCode ? [[0, source.length] as const] : outsideComments(source)) {
    for (let at = from; at < to; at++) if (source[at] !== '\n' || source[at - 1] !== '\r') visible.push(start + at);
  }
  if (isCode) return visible.slice(0, text.length);
  // Count back from the end, because a deck tag may have been cut off the front. `text` can be longer than `mask` by a
  // hard break, or shorter by a block id.
  const last = visible.findLastIndex((at) => note.charAt(at).trim() !== '') + 1;
  return [...visible.slice(last - mask.length, last), end - 2, end - 1].slice(0, text.length);
}

function lineEndBefore(note: string, offset: number): number {
  const start = lineStart(note, offset);
  return start - (note.endsWith('\r\n', start) ? 2 : 1);
}
