import type { ExistingCards } from './existing-cards.ts';
import { MARK_STEP } from './marks.ts';
import type { Namer, Place } from './places.ts';

const MOST_IN_A_NODE = 30;
const PART_SIZE = 25;

interface Sized {
  /** How many questions it gives. */
  size: number;
}

/** Assigns a topic's new entries, in order: all to its node or last part if they fit, and else to new parts. */
export function split<Entry extends Sized>(
  place: Place,
  entries: readonly Entry[],
  existing: ExistingCards,
  namer: Namer,
): [Place, Entry[]][] {
  const markOf = (number: number): string => `${place.mark}${MARK_STEP}(part ${number})`;
  let parts = 0;
  while (existing.nodeByMark.has(markOf(parts + 1))) parts += 1;
  const total = entries.reduce((sum, { size }) => sum + size, 0);
  const last = existing.nodeByMark.get(markOf(parts)) ?? place.existing;
  if (entries.length === 0) return [];
  if ((last ? existing.questionsIn(last) : 0) + total <= MOST_IN_A_NODE || (!last && entries.length === 1)) {
    return [
      [
        last && last !== place.existing ? { ...place, id: last.id, path: last.path, existing: last } : place,
        [...entries],
      ],
    ];
  }
  const count = Math.max(Math.round(total / PART_SIZE), Math.ceil(total / (MOST_IN_A_NODE - 2)));
  const shares = Array.from({ length: count }, (): Entry[] => []);
  let before = 0;
  for (const entry of entries) {
    shares[Math.floor((before * count) / total)]?.push(entry);
    before += entry.size;
  }
  return shares
    .filter((share) => share.length > 0)
    .map((share, index) => {
      const number = parts + index + 1;
      // A quiz shows the title, so words from a card in it could give an answer away.
      const title = `${place.title}, part ${number}`;
      const file = namer.claim(title, `${place.id}-${number}`, place);
      return [
        { ...file, title, mark: markOf(number), order: number, parent: place, existing: undefined, topics: [] },
        share,
      ];
    });
}
