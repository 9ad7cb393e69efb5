import type { Day } from '../../core/model/day.ts';
import type { CardMemory } from '../../progress/card-memory.ts';
import type { Totals } from '../../progress/totals.ts';

/**
 * The totals as a checkpoint holds them. The two maps with an entry for each question are rows of numbers, which load
 * in a fraction of the time of as many objects. A text in a row is its place in `days` or `names`.
 */
export interface PackedTotals {
  rest: Omit<Totals, 'cards' | 'answered'>;
  days: Day[];
  names: string[];
  cards: Float64Array;
  answered: Float64Array;
}

/** The place of a text that is absent. */
const NONE = -1;

export function packTotals({ cards, answered, ...rest }: Totals): PackedTotals {
  const [days, names] = [new Map<Day, number>(), new Map<string, number>()];
  const cardRows = [...cards].flatMap(([id, card]) => [
    placeIn(names, id),
    card.stability,
    card.difficulty,
    placeIn(days, card.lastAsked),
    Number(card.missed),
    card.lapses,
    placeIn(days, card.keptDue),
    placeIn(names, card.askedIn?.[0]),
    card.askedIn?.[1] ?? 0,
  ]);
  const answeredRows = [...answered].flatMap(([id, { node, turn, countedOn }]) => [
    placeIn(names, id),
    placeIn(names, node),
    turn,
    placeIn(days, countedOn),
  ]);
  return {
    rest,
    days: [...days.keys()],
    names: [...names.keys()],
    cards: Float64Array.from(cardRows),
    answered: Float64Array.from(answeredRows),
  };
}

export function unpackTotals(packed: PackedTotals): Totals {
  return { ...packed.rest, cards: cardsIn(packed), answered: answeredIn(packed) };
}

function placeIn<Text>(places: Map<Text, number>, text: Text | null | undefined): number {
  if (text === null || text === undefined) return NONE;
  const place = places.get(text) ?? places.size;
  places.set(text, place);
  return place;
}

function textAt<Text>(texts: readonly Text[], place = NONE): Text | undefined {
  return place === NONE ? undefined : texts[place];
}

function cardsIn({ cards: rows, days, names }: PackedTotals): Totals['cards'] {
  const cards = new Map<string, CardMemory>();
  for (let at = 0; at < rows.length; at += 9) {
    const id = textAt(names, rows[at]);
    const lastAsked = textAt(days, rows[at + 3]);
    const quiz = textAt(names, rows[at + 7]);
    if (id === undefined || lastAsked === undefined) continue;
    cards.set(id, {
      stability: rows[at + 1] ?? 0,
      difficulty: rows[at + 2] ?? 0,
      lastAsked,
      missed: rows[at + 4] === 1,
      lapses: rows[at + 5] ?? 0,
      keptDue: textAt(days, rows[at + 6]),
      askedIn: quiz === undefined ? undefined : [quiz, rows[at + 8] ?? 0],
    });
  }
  return cards;
}

function answeredIn({ answered: rows, days, names }: PackedTotals): Totals['answered'] {
  const answered: Totals['answered'] = new Map();
  for (let at = 0; at < rows.length; at += 4) {
    answered.set(textAt(names, rows[at]) ?? '', {
      node: textAt(names, rows[at + 1]) ?? null,
      turn: rows[at + 2] ?? 0,
      countedOn: textAt(days, rows[at + 3]) ?? null,
    });
  }
  return answered;
}
