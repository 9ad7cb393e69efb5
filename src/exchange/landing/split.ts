import { oneLine } from '../../changes/node-text.ts';
import { type Known, MARK_STEP } from './known.ts';
import type { Namer, Place } from './places.ts';

const MOST_IN_A_NODE = 30;
const PART_SIZE = 25;
const LONGEST_OPENING = 32;

interface Sized {
  /** How many questions it gives. */
  size: number;
  front: string;
}

/** Shares a topic's new entries out, in their order: to its node if they fit, else to its last part or to new ones. */
export function split<Entry extends Sized>(
  place: Place,
  entries: readonly Entry[],
  known: Known,
  namer: Namer,
): [Place, Entry[]][] {
  const markOf = (number: number): string => `${place.mark}${MARK_STEP}(part ${number})`;
  let had = 0;
  while (known.byMark.has(markOf(had + 1))) had += 1;
  const total = entries.reduce((sum, { size }) => sum + size, 0);
  const last = known.byMark.get(markOf(had)) ?? place.kept;
  if (entries.length === 0) return [];
  if ((last ? known.questionsIn(last) : 0) + total <= MOST_IN_A_NODE || (!last && entries.length === 1)) {
    return [
      [last && last !== place.kept ? { ...place, id: last.id, path: last.path, kept: last } : place, [...entries]],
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
      const number = had + index + 1;
      const name = `${place.title}, part ${number}`;
      const opening = openingOf(share[0]?.front ?? '');
      const file = namer.claim(name, `${place.id}-${number}`, place);
      const title = opening === '' ? name : `${name}: ${opening}`;
      return [
        { ...file, title, mark: markOf(number), order: number, parent: place, kept: undefined, topics: [] },
        share,
      ];
    });
}

/** The first words of a question, up to any markup that a title could not show. */
function openingOf(front: string): string {
  const prose = front.replace(/!\[[^\]]*\]\([^)]*\)|\*\*|^[#>-]+ /gm, '').replace(/\[\.\.\.\]/g, '…');
  const whole = oneLine(prose);
  const letters = [...whole.slice(0, 4 * LONGEST_OPENING).replace(/(?:[*_`[\]|<$\\~^]|==|%%|::| #).*/, '')];
  const space = letters.length > LONGEST_OPENING ? letters.lastIndexOf(' ', LONGEST_OPENING) : -1;
  const words = letters.slice(0, space > LONGEST_OPENING / 2 ? space : LONGEST_OPENING).join('');
  return /[\p{L}\p{N}]/u.test(words) ? `${words.replace(/[\s.,:;?…(]+$/, '')} …` : '';
}
