import { LstackError } from '../../core/errors.ts';
import { uniqueTags, withoutTags } from '../../core/model/tags.ts';
import type { WrittenCard } from '../../markdown/cards/sides.ts';
import { TAGS_COMMENT, tagsComment } from '../../markdown/cards/tags-comment.ts';
import { type Splice, spliced } from '../../markdown/frontmatter/write-value.ts';
import { lineEnd } from '../../markdown/lines.ts';
import { outsideComments } from '../../markdown/scan/spans.ts';
import { type CardNote, readCardNote } from './card-note.ts';

/**
 * The note in which each of these cards has exactly these tags, those that it has from its note included. No id and no
 * question changes. Give all the cards of a note at once, as the note is read again once for each call.
 */
export function withTags(note: CardNote, wanted: ReadonlyMap<WrittenCard, readonly string[]>): CardNote {
  const changes = new Map([...wanted].map(([card, tags]) => [card, uniqueTags(tags)]));
  const eol = lineEnd(note.text);
  const splices = note.written.flatMap((card) => {
    const tags = changes.get(card);
    return tags === undefined || keyOf(tags) === keyOf(tagsOf(card)) ? [] : splicesFor(note.text, card, tags, eol);
  });
  if (splices.length === 0) return note;
  const after = readCardNote({ ...note, text: spliced(note.text, splices) }, note.syntax);
  const misread = note.written.find((card, at) => {
    const next = after.written[at];
    return !next || restOf(next) !== restOf(card) || keyOf(tagsOf(next)) !== keyOf(changes.get(card) ?? tagsOf(card));
  });
  if (misread === undefined) return after;
  const way = 'Close what is left open in it, and put a blank line under it.';
  throw new LstackError('refused', `The card at ${note.path}:${misread.line} would not read back with tags. ${way}`);
}

export function tagsOf({ cards }: WrittenCard): readonly string[] {
  return cards[0]?.tags ?? [];
}

/** Takes the card's old comments out, and puts the new one last, so that a schedule comment stays next to its card. */
function splicesFor(text: string, card: WrittenCard, tags: readonly string[], eol: string): Splice[] {
  const { noteTags, group, end } = card;
  const splices = group.rows.flatMap((row) => (row.tags === null ? [] : removals(text, row.start, row.end)));
  const added = tags.filter((tag) => !noteTags.includes(tag));
  const removed = withoutTags(noteTags, tags);
  if (added.length + removed.length === 0) return splices;
  const last = group.rows.at(-1);
  const margin = last ? text.slice(last.start, last.start + last.margin) : '';
  const indent = margin.replace(/#+\s*$/, '').replace(/[^>\t]/g, ' ') || ' ';
  return [...splices, { start: end, end, text: eol + indent + tagsComment(added, removed) }];
}

/** A comment that is alone on its line goes with the line. */
function removals(text: string, start: number, end: number): Splice[] {
  const source = text.slice(start, end);
  const visible = outsideComments(source);
  return [...source.matchAll(TAGS_COMMENT)].flatMap(({ index, 0: comment }) => {
    if (visible.some(([from, to]) => from <= index && index < to)) return [];
    const after = index + comment.length;
    const lead = /^[ \t]*(?:[\r\n]|$)/.test(source.slice(after)) ? /(?:(?:\r\n?|\n)[> \t]*| )?$/ : / ?$/;
    return { start: start + source.slice(0, index).search(lead), end: start + after, text: '' };
  });
}

function keyOf(tags: readonly string[]): string {
  return tags.toSorted().join(' ');
}

function restOf({ hash, blockId, schedule, cards }: WrittenCard): string {
  return JSON.stringify([hash, blockId, schedule, cards.map(({ id, context, extra }) => [id, context, extra])]);
}
