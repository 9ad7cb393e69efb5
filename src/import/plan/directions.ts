// A two-way card of the vault that the source now has as two one-way cards.
import { groupBy } from '../../core/list-at.ts';
import { reverseId } from '../../core/model/card-id.ts';
import type { ExistingCard } from './existing-cards.ts';
import type { SourceMatch } from './match.ts';
import type { PreviousImport } from './previous-import.ts';

export interface Direction {
  old: ExistingCard;
  /** The id of the old card's question that this direction continues. */
  id: string;
  /** One direction takes the old card's place, and the other is written as a card of its own. */
  staysInPlace: boolean;
  other: SourceMatch;
}

/** Finds the halves by their words, or else as the cards of one Anki note. */
export function directionsOf(matches: readonly SourceMatch[], previous: PreviousImport): Map<SourceMatch, Direction> {
  const oneWay = matches.filter(({ card: { question, fault } }) => {
    return 'form' in question && question.form === 'one-way' && fault === undefined;
  });
  const oldOf = ({ counterpart, copies: [copy] }: SourceMatch): ExistingCard | undefined =>
    counterpart?.card ?? (copy && previous.cards.has(copy.card) ? copy.card : undefined);
  const byOld = groupBy(oneWay, oldOf);
  const stillWhole = new Set(matches.filter(({ card }) => card.faces.length > 1).map(oldOf));
  const recorded = new Set(Object.values(previous.record).flatMap((entries) => entries.map(({ id }) => id)));
  const unplaced = (byOld.get(undefined) ?? []).filter(({ card }) => noteOf(card) !== undefined);
  const byNote = groupBy(unplaced, ({ card }) => noteOf(card));
  const directions = new Map<SourceMatch, Direction>();
  for (const [old, found] of byOld) {
    const [forward = '', reverse] = old?.questionIds ?? [];
    if (!old || stillWhole.has(old) || reverse !== reverseId(forward)) continue;
    const siblings = (found[0] && byNote.get(noteOf(found[0].card))) ?? [];
    const halves = [...found, ...siblings.filter(({ card }) => card.id === old.id || !recorded.has(card.id))];
    const wordsOf = ({ copies: [copy] }: SourceMatch): string | undefined => (copy?.card === old ? copy.id : undefined);
    const stays =
      halves.find(({ card }) => card.id !== undefined && card.id === old.id) ??
      halves.find((half) => wordsOf(half) !== reverse);
    if (!stays) continue;
    const [own, left] = wordsOf(stays) === reverse ? [reverse, forward] : [forward, reverse];
    const moves = halves.find((half) => half !== stays && wordsOf(half) !== own && !directions.has(half));
    if (!moves) continue;
    directions.set(stays, { old, id: own, staysInPlace: true, other: moves });
    directions.set(moves, { old, id: left, staysInPlace: false, other: stays });
  }
  return directions;
}

function noteOf({ question }: SourceMatch['card']): string | undefined {
  return 'form' in question ? question.note : undefined;
}
