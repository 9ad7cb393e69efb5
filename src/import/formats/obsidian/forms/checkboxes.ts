import { choiceOf } from '../../../choice.ts';
import { hasQuestionLabel } from './labelled.ts';
import {
  bareQuestion,
  blocksOf,
  dedented,
  endsAsQuestion,
  type Form,
  type FoundQuestion,
  joined,
  nextWhere,
  type Piece,
  questionsAmong,
  unwrapped,
} from './pieces.ts';

const BOX = /^[ \t]*(?:[-+*]|\d+[.)]) +[[(]([ xX])[\])](?: +|$)/;
const NUMBERED = /^[#*\s]*(?:Q|Question) ?\d+\b/i;
/** The dates and marks of Obsidian's Tasks plugin. */
const TASK = /[📅✅⏳🛫]️? ?\d{4}-/u;
const REMARK = /^\s*(?:>\s*|(?=[*_]*(?:Explanation|Why|Reason)\b))/i;

/** A question above a list of boxes, with the right ones ticked. With no question above, the list is a to-do list. */
export const checkboxes: Form = (pieces, { where, remark, isPluginCard }) => {
  const lists: (FoundQuestion & { isPlain: boolean })[] = [];
  const unticked: Piece[] = [];
  for (let floor = 0; floor < pieces.length; ) {
    const first = nextWhere(pieces, floor, isBox);
    const end = endOfOptions(pieces, first);
    const from = startOfStem(pieces, floor, first);
    const stem = pieces.slice(from, first);
    const options = optionsIn(pieces.slice(first, end));
    const right = options.flatMap(({ isTicked }, place) => (isTicked ? place : []));
    const [opening] = stem;
    floor = end;
    if (!opening || options.length < 2 || options.some(({ text }) => text === '' || TASK.test(text))) continue;
    const isPlain = stem.some(isAsking);
    if (right.length === 0) {
      if (isPlain) unticked.push(opening);
      continue;
    }
    const next = nextWhere(pieces, end, (piece) => piece.level > 0 || piece.kind === 'rule' || isBox(piece));
    const isExplained =
      opening.level > 0 &&
      !pieces
        .slice(end, next + 1)
        .some((piece) => isBox(piece) || isPluginCard(piece) || (piece.level === 0 && hasQuestionLabel(piece.text)));
    const below = isExplained ? blocksOf(pieces.slice(end, next).map(unwrapped)) : [];
    const extra = [...options.flatMap(({ said }) => said || []), ...below].join('\n\n');
    const question = bareQuestion(joined(blocksOf(stem)));
    if (isExplained) floor = next;
    lists.push({
      from,
      to: floor,
      question: choiceOf({ where: where(opening), question, options: options.map(({ text }) => text), right, extra }),
      isPlain: isPlain && right.length < options.length,
    });
  }
  const asked = questionsAmong(lists);
  if (asked.length > 0) for (const piece of unticked) remark(piece, 'no option of the question is ticked');
  return asked;
};

function isBox({ kind, text }: Piece): boolean {
  return kind === 'text' && BOX.test(text);
}

function isAsking({ kind, text }: Piece): boolean {
  return kind !== 'fence' && (endsAsQuestion(text) || NUMBERED.test(text) || /(?:\\?_){3}/.test(text));
}

/**
 * An option can have a picture or code under its box. What follows the last box counts only if the others have that
 * too.
 */
function endOfOptions(pieces: readonly Piece[], first: number): number {
  const indentOf = (piece: Piece | undefined): number => piece?.text.search(/\S/) ?? 0;
  const isPart = (piece: Piece): boolean =>
    piece.kind === 'fence' || piece.text.startsWith('![') || indentOf(piece) > indentOf(pieces[first]);
  const stop = nextWhere(pieces, first, (piece) => !isBox(piece) && piece.kind !== 'blank' && !isPart(piece));
  const last = first + pieces.slice(first, stop).findLastIndex(isBox);
  return pieces.slice(first, last).some(isPart) ? stop : Math.max(last, first) + 1;
}

/** The question starts at the heading if that is a question, and else at the last paragraph above the boxes. */
function startOfStem(pieces: readonly Piece[], floor: number, first: number): number {
  const above = pieces.slice(floor, first);
  const heading = above.findLastIndex(({ level }) => level > 0);
  const title = above[heading];
  if (title && isAsking(title)) return floor + heading;
  const words = above.findLastIndex(
    ({ kind, text }) => (kind === 'text' || kind === 'heading') && !text.startsWith('!['),
  );
  if (words < 0) return first;
  const isBefore = ({ kind }: Piece, at: number): boolean => at < words && kind !== 'text';
  return floor + (words === heading ? heading : above.findLastIndex(isBefore) + 1);
}

function optionsIn(pieces: readonly Piece[]): { text: string; said: string; isTicked: boolean }[] {
  const groups: Piece[][] = [];
  for (const piece of pieces) {
    if (isBox(piece)) groups.push([]);
    groups.at(-1)?.push(piece);
  }
  const options = groups.map(([box, ...below]) => {
    const words = box?.text.replace(BOX, '').trim() ?? '';
    // An option's explanation is split off, as it would give the answer away.
    const turn = nextWhere(below, 0, ({ kind, text }) => kind !== 'fence' && REMARK.test(text));
    const more = dedented(blocksOf(below.slice(0, turn)).join('\n'));
    const said = dedented(blocksOf(below.slice(turn)).join('\n')).replace(/^> ?/gm, '');
    // Beside code, a lone letter or sign only keeps the item from being empty.
    const own = more !== '' && /^(?:[A-H]|\W|&\w+;)?$/.test(words) ? [] : [words];
    return { text: [...own, more].join('\n').trim(), said, isTicked: BOX.exec(box?.text ?? '')?.[1] !== ' ' };
  });
  const letter = /^[a-h][.)] +/i;
  const isLettered = options.every(({ text }) => letter.test(text));
  return isLettered ? options.map((option) => ({ ...option, text: option.text.replace(letter, '') })) : options;
}
