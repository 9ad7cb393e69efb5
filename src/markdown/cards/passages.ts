import { Scanner } from '../scan/scanner.ts';
import { maskOf } from '../scan/spans.ts';

/** Offsets in a cloze's text without its marks. */
export interface Span {
  start: number;
  end: number;
}

/** What can be asked alone in a long cloze: a list item, a table row, a paragraph or a sentence. */
export interface Passage extends Span {
  /** The passage above: an item, a table's header, a heading, or the text that leads into this passage's list. */
  parent: Passage | undefined;
  gaps: readonly Span[];
}

/** A fence or a formula counts as one line. */
interface Line extends Span {
  /** The offset after the line's list, quote or heading marks. */
  content: number;
  isHeading: boolean;
  isCode: boolean;
}

interface Block {
  kind: 'heading' | 'item' | 'header' | 'row' | 'prose';
  lines: Line[];
  indent: number;
  parent: Block | undefined;
}

/** A text is long past this many lines, or past both this many gaps and this many characters. */
const MOST_LINES = 20;
const MOST_GAPS = 20;
const MOST_CHARACTERS = 2000;
/** How many gaps stay together in a long line that has no sentences. */
const GAPS_IN_A_CUT = 5;

const ITEM = /^([ \t>]*)(?:[-+*•]|\d+[.)])[ \t]/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[-|:> \t]+$/;

/** The passages of a long cloze, in order. Null for a short one, which is shown whole. `gaps` are in order. */
export function passagesOf(text: string, gaps: readonly Span[]): Passage[] | null {
  const lines = linesOf(text);
  if (!isLong(lines.length, gaps.length, text.length)) return null;
  const passages: Passage[] = [];
  const asParent = new Map<Block | undefined, Passage | undefined>();
  for (const block of blocksOf(text, lines)) {
    const start = block.lines[0]?.start ?? 0;
    const end = block.lines.at(-1)?.end ?? start;
    const parent = asParent.get(block.parent);
    const own = cutToSize({ start, end, parent, gaps: startingIn(gaps, { start, end }) }, block.lines, text);
    for (const passage of own) passages.push(passage);
    asParent.set(block, block.kind === 'prose' ? own.at(-1) : own[0]);
  }
  return passages;
}

/** Whether this is the line of dashes under a table's header. */
export function isTableRule(line: string): boolean {
  return TABLE_RULE.test(line);
}

/** Nearly every cloze is one short line, which needs no closer look. */
export function mayBeLong(text: string): boolean {
  return text.length > MOST_CHARACTERS || text.includes('\n');
}

function isLong(lines: number, gaps: number, characters: number): boolean {
  return lines > MOST_LINES || (gaps > MOST_GAPS && characters > MOST_CHARACTERS);
}

function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  const scanner = new Scanner(text, { start: 0, end: text.length, line: 1 });
  while (scanner.next()) {
    const { start, end, content, kind, line, lastLine } = scanner;
    if (kind !== 'blank') lines.push({ start, end, content, isHeading: kind === 'heading', isCode: lastLine > line });
  }
  return lines;
}

function blocksOf(text: string, lines: readonly Line[]): Block[] {
  const continuation = /^(?:> ?)*[ \t]*?(?:\t| {2}|\p{Ll})/u;
  const blocks: Block[] = [];
  const sourceOf = (line: Line | undefined): string => (line ? text.slice(line.start, line.end) : '');
  lines.forEach((line, at) => {
    const source = sourceOf(line);
    const last = blocks.at(-1);
    const indent = ITEM.exec(source)?.[1]?.replaceAll('\t', '    ').length;
    const open = (kind: Block['kind'], canHold: (block: Block) => boolean): void => {
      let parent = last;
      while (parent && !canHold(parent)) parent = parent.parent;
      blocks.push({ kind, lines: [line], indent: indent ?? 0, parent });
    };
    const inTable = last?.kind === 'header' || last?.kind === 'row';
    if (line.isHeading) open('heading', () => false);
    else if (last?.kind === 'header' && isTableRule(source)) last.lines.push(line);
    else if (indent !== undefined)
      open('item', (block) => (block.kind === 'item' ? block.indent < indent : leadsIn(block)));
    else if (isTableRule(sourceOf(lines[at + 1]))) open('header', (block) => block.kind === 'item' || leadsIn(block));
    else if (inTable && source.includes('|')) open('row', ({ kind }) => kind === 'header');
    else if (last?.kind === 'prose' || (last?.kind === 'item' && continuation.test(source))) last.lines.push(line);
    else open('prose', ({ kind }) => kind === 'heading');
  });
  return blocks;
}

function leadsIn({ kind }: Block): boolean {
  return kind === 'prose' || kind === 'heading';
}

/** A block that is long in itself is cut into sentences; what is still long, into lines; and then between gaps. */
function cutToSize(block: Passage, lines: readonly Line[], text: string): Passage[] {
  const ways: ((passage: Passage) => number[])[] = [
    () => lines.flatMap((line) => sentenceEnds(text, line)),
    (passage) => startingIn(lines, passage).map(({ start }) => start),
    ({ gaps }) => gaps.filter((_, at) => (at + 1) % GAPS_IN_A_CUT === 0).map(({ end }) => end),
  ];
  const isTooLong = (passage: Passage): boolean =>
    isLong(startingIn(lines, passage).length, passage.gaps.length, passage.end - passage.start);
  let passages = [block];
  for (const cutsOf of ways)
    passages = passages.flatMap((passage) => (isTooLong(passage) ? cutAt(passage, cutsOf(passage)) : [passage]));
  // A first line or sentence without a gap is taken for the title of the rest.
  const [first, ...rest] = passages;
  if (first?.gaps.length === 0) for (const passage of rest) passage.parent = first;
  return passages;
}

function sentenceEnds(text: string, { content, end, isCode }: Line): number[] {
  // Not after an initial or a title such as "Dr.", and not before a small letter.
  const sentenceEnd = /(?<!\b[A-Z][a-z]{0,2})[.!?]["'”’)]?(?: +(?![ \p{Ll}])|$)|[。！？][”」』]?/gu;
  if (isCode) return [];
  const ends = maskOf(text.slice(content, end)).matchAll(sentenceEnd);
  return Array.from(ends, ({ index, 0: mark }) => {
    const after = content + index + mark.length;
    return after === end ? end + 1 : after;
  });
}

/** Splits a passage at the offsets, but never inside a gap. */
function cutAt({ start: first, end: last, parent, gaps }: Passage, cuts: readonly number[]): Passage[] {
  const passages: Passage[] = [];
  let start = first;
  for (const end of [...cuts.filter((cut) => cut < last), last]) {
    const before = gaps[countBefore(gaps, end) - 1];
    if (end <= start || (end < last && before && before.end > end)) continue;
    passages.push({ start, end, parent, gaps: startingIn(gaps, { start, end }) });
    start = end;
  }
  return passages;
}

function startingIn<T extends Span>(spans: readonly T[], { start, end }: Span): T[] {
  return spans.slice(countBefore(spans, start), countBefore(spans, end));
}

/** How many of the sorted spans start before `offset`. */
function countBefore(spans: readonly Span[], offset: number): number {
  let low = 0;
  for (let high = spans.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.start ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
