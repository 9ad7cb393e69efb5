import {
  bareQuestion,
  blocksOf,
  endsAsQuestion,
  type Form,
  type FoundQuestion,
  joined,
  nextWhere,
  type Piece,
  unwrapped,
} from './pieces.ts';

const NO_QUESTION = /^(?:(?:table of )?contents|toc|references?|sources?|see also|licen[cs]e|contributing|cards)$/i;

export function askingHeadings(pieces: readonly Piece[]): Piece[] {
  return pieces.filter(({ kind, text }) => kind === 'heading' && endsAsQuestion(text));
}

/** A heading above its answer. If some headings end in a question mark, only headings of their level are questions. */
export const headings: Form = (pieces, { where }) => {
  const levelOf = ({ kind, text }: Piece): number => (kind === 'heading' ? (/#+/.exec(text)?.[0].length ?? 0) : 0);
  const levels = new Set(askingHeadings(pieces).map(levelOf));
  const found: FoundQuestion[] = [];
  for (const [from, first] of pieces.entries()) {
    const level = levelOf(first);
    if (level === 0 || from < (found.at(-1)?.to ?? 0) || (levels.size > 0 && !levels.has(level))) continue;
    const to = nextWhere(pieces, from + 1, (piece) => levelOf(piece) > 0 && levelOf(piece) <= level);
    const below = pieces.slice(from + 1, to);
    const inner = below.filter((piece) => levelOf(piece) > 0);
    if (inner.length > 0 && !endsAsQuestion(first.text) && (levels.size === 0 || askingHeadings(inner).length > 0))
      continue;
    const front = bareQuestion(first.text);
    const back = joined(blocksOf(below.map(unwrapped)));
    if (back === '' || NO_QUESTION.test(front)) continue;
    found.push({ from, to, question: { where: where(first), form: 'one-way', front, back } });
  }
  return found;
};
