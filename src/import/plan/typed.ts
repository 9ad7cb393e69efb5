import { type CardNote, keepsTheRest, readCardNote } from '../../changes/node/card-note.ts';
import { questionId } from '../../core/model/card-id.ts';
import type { Node } from '../../core/model/node.ts';
import { isTypedAt, typedLine, typedOf } from '../../markdown/cards/typed-comment.ts';
import { type Splice, spliced } from '../../markdown/frontmatter/write-value.ts';
import { lineEnd } from '../../markdown/lines.ts';
import type { PreviousImport } from './previous-import.ts';
import type { Report } from './report.ts';
import type { Updater } from './updater.ts';

interface TypedInput {
  previous: PreviousImport;
  updater: Updater;
  restore: boolean;
}

/**
 * Marks the cards of an earlier import that the source has the learner type, and returns how many. A card that the
 * record has as typed was marked before, so a mark that the learner took away stays away.
 */
export function markTyped(destinations: Report['destinations'], { previous, updater, restore }: TypedInput): number {
  const entries = restore ? [] : Object.values(previous.record).flat();
  const markedBefore = new Set(entries.flatMap(({ typed, id, text }) => (typed ? (id ?? text) : [])));
  const wanted = new Map<Node, Set<string>>();
  for (const [match, own] of destinations) {
    const { question, id, hashes } = match.card;
    if (!('form' in question) || markedBefore.has(id ?? hashes.text)) continue;
    own.forEach((destination, place) => {
      const old = 'old' in match ? match.old : match.copies[place]?.card;
      if (!destination || !old || !('node' in old.at) || !previous.cards.has(old)) return;
      if (!isTypedAt(question.typed, place)) return;
      wanted.set(old.at.node, (wanted.get(old.at.node) ?? new Set<string>()).add(destination.id));
    });
  }
  let marked = 0;
  for (const [node, ids] of wanted) {
    const note = updater.noteOf(node);
    const splices = commentsFor(note, (id) => ids.has(questionId(node.id, id)));
    if (splices.length === 0) continue;
    const after = readCardNote({ ...note, text: spliced(note.text, splices) }, note.syntax);
    if (!keepsTheRest(note, undefined, after)) continue;
    updater.keep(after);
    marked += splices.length;
  }
  return marked;
}

/** A card that has a comment already is left as the learner wrote it. */
function commentsFor({ text, written }: CardNote, isWanted: (id: string) => boolean): Splice[] {
  return written.flatMap(({ cards, end }) => {
    const line = typedOf(cards) ? '' : typedLine(typedOf(cards.map(({ id }) => ({ isTyped: isWanted(id) }))));
    return line === '' ? [] : { start: end, end, text: line.replace('\n', lineEnd(text)) };
  });
}
