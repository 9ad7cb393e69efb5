import { mayBeLong, type Passage, passagesOf, type Span } from './passages.ts';

/** What one question of a long cloze shows. */
export interface Excerpt {
  /** The parts of the text to show, in order. A `clipped` span stops short of its passage's end. */
  spans: (Span & { clipped: boolean })[];
  /** The offset of the first gap among the questions that give one another away. Those questions share this anchor. */
  anchor: number;
}

/** These limits on context keep the size of all the cards in proportion to the text. */
const MOST_PARENTS = 8;
const MOST_CHILDREN = 10;
const MOST_CONTEXT_CHARACTERS = 500;

/** For each question, given as its gaps, the part of a long cloze that it shows. Null for a short cloze. */
export function excerptsOf(text: string, questions: readonly (readonly Span[])[]): Excerpt[] | null {
  if (!mayBeLong(text)) return null;
  const gaps = questions.flat().sort((a, b) => a.start - b.start);
  const passages = passagesOf(text, gaps);
  if (passages === null) return null;
  const places = new Map(passages.flatMap((passage, at) => passage.gaps.map((gap) => [gap, at] as const)));
  const linked = new LinkedPassages();
  const shown = questions.map((asked) => {
    const ownPlaces = [...new Set(asked.flatMap((gap) => places.get(gap) ?? []))];
    const own = new Set(ownPlaces.flatMap((at) => passages[at] ?? []));
    const all = [...new Set([...own, ...ownPlaces.flatMap((at) => contextOf(passages, at, text))])];
    all.sort((a, b) => a.start - b.start);
    const withGaps = all.filter((passage) => passage.gaps.length > 0);
    linked.link(withGaps);
    return { spans: all.map((passage) => spanOf(passage, own.has(passage))), first: withGaps[0] };
  });
  return shown.map(({ spans, first }) => ({ spans, anchor: (first && linked.firstOf(first).gaps[0]?.start) ?? 0 }));
}

/**
 * The passages that are shown with a passage: its parents, and the items under it that have no gap. A passage that is
 * only a gap, such as `- ==Paris==`, needs more to tell it apart: any items under it, or else its neighbours.
 */
function contextOf(passages: readonly Passage[], at: number, text: string): Passage[] {
  const own = passages[at];
  if (own === undefined) return [];
  const isAllGap = !hasWords(own, text);
  const context: Passage[] = [];
  for (const next of passages.slice(at + 1, at + 1 + MOST_CHILDREN)) {
    if ((next.gaps.length > 0 && !isAllGap) || !parentsOf(next).includes(own)) break;
    context.push(next);
  }
  if (context.length === 0 && isAllGap) {
    context.push(...passages.slice(Math.max(at - 1, 0), at + 2).filter(({ parent }) => parent === own.parent));
  }
  return [...parentsOf(own), ...context];
}

function parentsOf(passage: Passage): Passage[] {
  const parents: Passage[] = [];
  for (let above = passage.parent; above && parents.length < MOST_PARENTS; above = above.parent) parents.push(above);
  return parents;
}

/** Whether the passage has words beside its gap. A second gap counts as words, as it is shown filled in. */
function hasWords({ start, end, gaps }: Passage, text: string): boolean {
  const word = /[\p{L}\p{N}\p{So}]/u;
  const [gap] = gaps;
  return !gap || gaps.length > 1 || word.test(text.slice(start, gap.start) + text.slice(gap.end, end));
}

function spanOf({ start, end }: Passage, isAsked: boolean): Excerpt['spans'][number] {
  const clipped = !isAsked && end - start > MOST_CONTEXT_CHARACTERS;
  return { start, end: clipped ? start + MOST_CONTEXT_CHARACTERS : end, clipped };
}

/** Disjoint sets of passages. Two are in one set when a question shows the gaps of both. */
class LinkedPassages {
  readonly #earlier = new Map<Passage, Passage>();

  link(passages: readonly Passage[]): void {
    const [first, ...rest] = [...new Set(passages.map((passage) => this.firstOf(passage)))].sort(
      (a, b) => a.start - b.start,
    );
    if (first) for (const passage of rest) this.#earlier.set(passage, first);
  }

  firstOf(passage: Passage): Passage {
    let first = passage;
    for (let next = this.#earlier.get(first); next; next = this.#earlier.get(first)) first = next;
    if (first !== passage) this.#earlier.set(passage, first);
    return first;
  }
}
