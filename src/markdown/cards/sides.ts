import { hashText } from '../../core/hash.ts';
import type { Card } from '../../core/model/card.ts';
import { gapId, reverseId } from '../../core/model/card-id.ts';
import type { Problem } from '../../core/model/finding.ts';
import { NO_TAGS } from '../../core/model/tags.ts';
import { composed } from '../../core/natural-order.ts';
import type { Deletion } from './cloze.ts';
import { clozeSides } from './cloze.ts';
import type { Group } from './groups.ts';
import { occlusionSides, readOcclusion } from './occlusion.ts';
import type { Row } from './row.ts';
import { reviewsIn } from './schedule-comment.ts';
import type { CardSyntax } from './syntax.ts';
import { isTypedAt } from './typed-comment.ts';
import { brokenCard } from './warnings.ts';

/** One card as it stands in a note, with the questions that it gives. */
export interface WrittenCard {
  /** Forward before reverse; clozes by number. */
  cards: Card[];
  /** The hash of the card's text, whatever its place, line ends, comments and block id. */
  hash: string;
  blockId: string | null;
  /** What follows `SR:` in its scheduling comment. */
  schedule: string | null;
  /** The tags that it has without a comment of its own: those of its note, and any `#tag` in its text. */
  noteTags: readonly string[];
  /** Of a cloze: its text with the marks, and where they stand. */
  cloze: { text: string; deletions: Deletion[] } | null;
  /** The offsets of the card's source: whole lines, with the comments under them but without the last line end. */
  start: number;
  end: number;
  line: number;
  lastLine: number;
  group: Group;
  /** In a whole note: the headings and list items that it stands under. */
  place?: string;
}

const BLOCK_ID = /^[A-Za-z0-9-]+$/;
const TASK_BOX = /^\[.\] /;

/** Null, with a problem, when the group is broken. */
export function writtenCard(group: Group, syntax: CardSyntax, problems: Problem[]): WrittenCard | null {
  const { form, rows } = group;
  const first = rows[0];
  const last = rows.at(-1);
  if (!first || !last || form === 'text') return null;
  const { line } = first;
  const blockId = takeBlockId(last);
  const cards: Card[] = [];
  const schedule = rows.find((row) => row.schedule !== null)?.schedule ?? null;
  const reviews = schedule === null ? undefined : reviewsIn(schedule);
  const typed = rows.find((row) => row.typed)?.typed;
  const add = (card: Card, sibling: number): void => {
    if (reviews?.[sibling]) card.pluginReview = reviews[sibling];
    if (typed && isTypedAt(typed, sibling)) card.isTyped = true;
    cards.push(card);
  };
  let hash: string;
  const cloze = form === 'cloze' ? clozeText(rows) : null;
  const occlusion = cloze && readOcclusion(cloze.text);
  if (cloze && occlusion) {
    hash = hashCard(cloze.text);
    const sides = 'fault' in occlusion ? [] : occlusionSides(occlusion);
    if (sides.length === 0) {
      const asksNothing = { line: 0, fault: 'no mask is asked; expected one with a number from 1' };
      const { line: below, fault } = 'fault' in occlusion ? occlusion : asksNothing;
      problems.push(brokenCard(line + below, fault));
      return null;
    }
    for (const { number, front, back } of sides) {
      add({ id: gapId(blockId ?? hash, number), form: 'cloze', front, back, line, tags: NO_TAGS }, number - 1);
    }
  } else if (cloze) {
    const { text, deletions } = cloze;
    hash = hashCard(text);
    const warn = (message: string): void => void problems.push(brokenCard(line, message));
    let lines: Map<number, number | undefined> | undefined;
    for (const { number, front, back, blanks, anchor } of clozeSides(text, deletions, warn)) {
      if (anchor) lines ??= linesByStart(rows, deletions);
      const id = gapId(blockId ?? hash, number);
      add(
        { id, form, front, back, blanks, line: (anchor && lines?.get(anchor.start)) ?? line, tags: NO_TAGS },
        number - 1,
      );
    }
    if (cards.length === 0) warn('an overlapping cloze asks nothing; expected an "a" in one of its sequences');
  } else {
    const middle = form === 'inline' ? 0 : rows.findIndex(({ kind }) => kind === 'separator');
    const separator = rows[middle] ?? first;
    const mark = form === 'inline' ? (first.bothWays ? syntax.inlineBothWays : syntax.inline) : separator.mask.trim();
    const front = form === 'inline' ? inlineFront(first) : textOf(rows.slice(0, middle));
    const back =
      form === 'inline' ? first.text.slice(first.split + mark.length).trim() : textOf(rows.slice(middle + 1));
    if (front === '' || back === '') {
      problems.push(brokenCard(separator.line, emptySide(form, mark, front === '')));
      return null;
    }
    const again = rows.findLast(({ kind }) => kind === 'separator');
    if (again && again !== separator) {
      problems.push(
        brokenCard(again.line, 'a second separator is inside an answer; expected a blank line between cards'),
      );
    }
    hash = hashCard(`${front}\n\n${back}`, form === 'inline' && first.lastLine === line);
    const id = blockId ?? hash;
    add({ id, form, front, back, line, tags: NO_TAGS }, 0);
    if (separator.bothWays) add({ id: reverseId(id), form, front: back, back: front, line, tags: NO_TAGS }, 1);
  }
  return {
    cards,
    hash,
    blockId,
    schedule,
    noteTags: NO_TAGS,
    cloze,
    start: first.start,
    end: last.end,
    line,
    lastLine: last.lastLine,
    group,
  };
}

/** The line of each deletion, by where it starts in the text that `clozeText` gives. */
function linesByStart(rows: readonly Row[], deletions: readonly Deletion[]): Map<number, number | undefined> {
  const lines = rows.flatMap((row) => row.deletions.map(() => row.line));
  return new Map(deletions.map(({ start }, at) => [start, lines[at]]));
}

/** Editors change spaces at line ends and the Unicode form of accents, so neither counts. */
export function hashCard(text: string, isTrimmed = false): string {
  const lines = isTrimmed || !text.includes(' \n') ? null : text.split('\n');
  return hashText(composed(lines ? lines.map((line) => line.trimEnd()).join('\n') : text));
}

/** Cuts a closing ` ^id` off the row. */
function takeBlockId(row: Row): string | null {
  const at = row.mask.includes('^') ? row.mask.lastIndexOf(' ^') : -1;
  const id = at < 0 ? '' : row.mask.slice(at + 2);
  if (id === '' || !BLOCK_ID.test(id)) return row.blockId;
  row.text = row.text.slice(0, at);
  return id;
}

function inlineFront({ text, margin, split }: Row): string {
  const front = text.slice(margin, split).trim();
  return margin > 0 ? front.replace(TASK_BOX, '') : front;
}

/** Without the indentation that all its lines share. */
function textOf(rows: readonly Row[]): string {
  const text = rows.map((row) => row.text).join('\n');
  const indent = text.slice(0, text.length - text.trimStart().length);
  if (indent === '') return text.trimEnd();
  const lines = text.split('\n');
  const shared = lines.every((line) => line === '' || line.startsWith(indent));
  return (shared ? lines.map((line) => line.slice(indent.length)).join('\n') : text).trim();
}

export function clozeText(rows: readonly Row[]): { text: string; deletions: Deletion[] } {
  const deletions: Deletion[] = [];
  const text = rows.map((row) => row.text).join('\n');
  let offset = text.trimStart().length - text.length;
  for (const row of rows) {
    for (const { start, end, answer, hint, number } of row.deletions) {
      deletions.push({ start: start + offset, end: end + offset, answer, hint, number });
    }
    offset += row.text.length + 1;
  }
  return { text: text.trim(), deletions };
}

function emptySide(form: Card['form'], mark: string, isFront: boolean): string {
  const side = isFront ? 'question' : 'answer';
  if (form === 'inline') return `a card has no ${side}; expected text on both sides of "${mark}"`;
  return `"${mark}" has no ${side}; expected one on the line directly ${isFront ? 'above' : 'below'} it`;
}
