import { listAt } from '../core/list-at.ts';
import { gapNumberOf } from '../core/model/card-id.ts';
import { nearest } from '../core/suggest.ts';
import {
  correctionBetween,
  isOnTheSameSubject,
  type PlainText,
  replacesAName,
  sharesAWord,
  wordsOf,
} from './likeness.ts';

/** One question of a written card. */
interface Side {
  side: string;
  text: PlainText;
  /** The question's words are not on record, so only its direction or gap number can pair it. */
  lacksText: boolean;
}

interface Rules<Old, New> {
  /** The two written cards are known to be one, however little they have in common. */
  isCertain: boolean;
  /** All questions of both written cards, also those that are paired already. */
  all: readonly Side[];
  mayPair: (old: Old, next: New) => boolean;
}

/** Pairs the questions of one written card with those of its new wording: directions by side, gaps by their words. */
export function pairSides<Old extends Side, New extends Side>(
  before: readonly Old[],
  after: readonly New[],
  { isCertain, all, mayPair }: Rules<Old, New>,
): Map<Old, New> {
  const pairs = new Map<Old, New>();
  const free = new Set(after);
  const unpaired = (): Old[] => before.filter((old) => !pairs.has(old));
  const pair = (old: Old, next: New | undefined): void => {
    if (next !== undefined && mayPair(old, next) && free.delete(next)) pairs.set(old, next);
  };
  const pairBy = (
    olds: readonly Old[],
    keyOf: (side: Side) => string,
    fits?: (old: Old, next: New) => boolean,
  ): void => {
    const byKey = new Map<string, New[]>();
    for (const next of free) listAt(byKey, keyOf(next)).push(next);
    for (const old of olds) {
      pair(
        old,
        byKey.get(keyOf(old))?.find((next) => free.has(next) && (isCertain || (fits?.(old, next) ?? true))),
      );
    }
  };
  const unpairedWithText = (): Old[] => unpaired().filter(({ lacksText }) => !lacksText);
  const gaps = (): Old[] => unpairedWithText().filter(isGap);

  // Four passes, surest first: the same words, the same direction, a gap's hidden words, and a gap's sentence.
  pairBy(unpairedWithText(), ({ text }) => `${text.front}\n${text.back}`);
  pairBy(
    unpaired().filter((old) => old.lacksText || !isGap(old) || after.every(({ lacksText }) => lacksText)),
    ({ side }) => side,
    (old, next) => old.lacksText || next.lacksText || isOnTheSameSubject(old.text, next.text),
  );
  // Correcting a name in one gap changes the front of every other gap, so hidden words do not count as a new subject.
  const hidden = all.flatMap(({ text }) => wordsOf(text.back ?? ''));
  pairBy(
    gaps(),
    ({ text }) => text.back ?? '',
    ({ text }, next) => sharesAWord(text.front, next.text.front) && !replacesAName(text, next.text, hidden),
  );
  pairBy(
    gaps(),
    ({ text }) => text.front,
    ({ text }, next) => correctionBetween(text, next.text, false) !== null,
  );
  if (isCertain) for (const [old, next] of rewordedSides(unpaired(), [...free])) pair(old, next);
  return pairs;
}

function isGap({ side }: Side): boolean {
  return gapNumberOf(side) !== null;
}

/** Pairs the leftovers of one written card: in order if there are as many before as after, else by their nearest answers. */
function rewordedSides<Old extends Side, New extends Side>(
  before: readonly Old[],
  after: readonly New[],
): [Old, New | undefined][] {
  // If a gap's words now stand in every front, the learner removed its == marks. That gap is gone, not reworded.
  const isShown = ({ text: { front, back } }: Old): boolean =>
    back !== null && !front.includes(back) && after.every(({ text }) => text.front.includes(back));
  const olds = before.filter((old) => !isGap(old) || !isShown(old));
  if (olds.length === after.length) return olds.map((old, at) => [old, after[at]]);
  const answers = after.map(({ text }) => text.back ?? '');
  return olds.map((old) => [old, after[answers.indexOf(nearest(old.text.back ?? '', answers) ?? '\0')]]);
}
