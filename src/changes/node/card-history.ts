import { listAt } from '../../core/list-at.ts';
import type { Card } from '../../core/model/card.ts';
import type { Proposed, Renamed } from '../../core/model/event.ts';
import { nearest } from '../../core/suggest.ts';
import { gapText } from './card-cloze.ts';

/** In a question's id, it marks a history that belongs to no card. No card's own id can hold it. */
export const SET_ASIDE = '~';

/** For each question of a cloze, its place among those of the reworded cloze, unless it is gone. */
export function placesOfGaps(before: readonly Card[], after: readonly Card[]): (number | undefined)[] {
  const found = new Map<Card, Card>();
  const left = (): [Card[], Card[]] => {
    const taken = new Set(found.values());
    return [before.filter((card) => !found.has(card)), after.filter((card) => !taken.has(card))];
  };
  // The line comes first, as many items of a list can have the same answer.
  for (const keyOf of [(card: Card): string => `${askingLine(card)}\n${gapText(card)}`, gapText, askingLine]) {
    const [old, next] = left();
    const byKey = new Map<string, Card[]>();
    for (const card of next) listAt(byKey, keyOf(card)).push(card);
    for (const card of old) {
      const match = byKey.get(keyOf(card))?.shift();
      if (match) found.set(card, match);
    }
  }
  const [unmatched, next] = left();
  // A gap whose words are now shown has lost its marks, and was not reworded.
  const isShown = (card: Card): boolean =>
    !card.front.includes(gapText(card)) && next.every(({ front }) => front.includes(gapText(card)));
  const old = unmatched.filter((card) => !isShown(card));
  const isReworded = old.length === next.length;
  for (const card of old) {
    const meant = isReworded ? null : nearest(gapText(card), next.map(gapText));
    const at = isReworded ? 0 : next.findIndex((other) => gapText(other) === meant);
    for (const match of at < 0 ? [] : next.splice(at, 1)) found.set(card, match);
  }
  const places = new Map<Card | undefined, number>(after.map((card, at) => [card, at]));
  return before.map((card) => places.get(found.get(card)));
}

/** The lines of a cloze's front that hold its blanks. */
export function askingLine({ front, back }: { front: string; back: string }): string {
  const shown = new Set(back.split('\n'));
  return front
    .split('\n')
    .filter((line) => !shown.has(line))
    .join('\n');
}

/**
 * The events that move each history, by question id, all at once. Renames are followed one after another, so a history
 * whose new id is yet to be vacated waits under a third.
 */
export function renamesOf(moves: ReadonlyMap<string, string>): Proposed<Renamed>[] {
  const first: Proposed<Renamed>[] = [];
  const then: Proposed<Renamed>[] = [];
  for (const [from, to] of moves) {
    if (from === to) continue;
    const waits = moves.has(to);
    first.push({ type: 'renamed', from, to: waits ? to + SET_ASIDE : to });
    if (waits) then.push({ type: 'renamed', from: to + SET_ASIDE, to });
  }
  return [...first, ...then];
}
