import type { ClozePiece } from '../../../../core/model/card.ts';
import type { ForeignCard } from '../../../deck.ts';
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

/** A label at the start of a line, which may be an item, a quote or a heading, and may be bold. */
function label(words: string, abbreviated: string): RegExp {
  const name = String.raw`(?:(?:${words})(?: ?\d+)?(?:\*\*|__)? ?[:：](?:-(?= ))?|(?:${abbreviated})(?=[\s*]))`;
  return new RegExp(
    String.raw`^[ \t>]*(?:[-+*] +|\d+[.)] +)?(?:#{1,6} +)?(?=[*_]{0,2}[^*_])([*_]{0,2})${name}(?!:)`,
    'u',
  );
}

const QUESTION = label(
  '[Qq]uestion|QUESTION|Front|[Qq]|问题?|問題?',
  String.raw`Q\d*\.|Q\.? ?\d+[.)]|Question \d+[.)]`,
);
const ANSWER = label('(?:Correct )?[Aa]nswer|ANSWER|Ans|Back|[Aa]|答案?', String.raw`A\d*\.|Ans\d*[.)]|Answer\.`);
/** These mark an answer even where its question has no label. */
const FULL_ANSWER = label('(?:Correct )?[Aa]nswer|ANSWER|Ans|答案', String.raw`Ans\.`);
const FOLDED_ANSWER = /<summary[^<>]*>(?:<[^<>]+>|[\s*])*(?:(?:show|see|view|reveal) (?:the )?)?(?:answer|solution)\b/i;
const NUMBERED = /^[#*\s]*\d+\\?[.)] /;
const ANSWER_IN_LINE = /\s(?=\*{0,2}(?:A|Answer):\*{0,2}\s)/;
const SECOND_OPTION = /^[\s>*-]*B[:.)]/;
/** As hashcards writes a cloze: its gaps are in brackets, which a link's or a picture's are not. */
const CLOZE = /^C: /;
const GAP = /(?<![!\\[])\[([^[\]]+)\](?![(\]])/g;
const GOES_ON = /^\s*(?:[-+*] |\d+[.)] |```|~~~|\$\$|\||!\[)/;

export function hasQuestionLabel(line: string): boolean {
  return QUESTION.test(line);
}

export function hasLabelledPairs(text: string): boolean {
  const lines = text.split('\n').filter((line) => !line.includes('\t'));
  const asked = lines.filter((line) => QUESTION.test(line));
  if (lines.filter((line) => FULL_ANSWER.test(line)).length > 1) return true;
  return (
    asked.length > 0 && (lines.some((line) => ANSWER.test(line)) || asked.every((line) => ANSWER_IN_LINE.test(line)))
  );
}

/** `Q:` and `A:` pairs. */
export const labelled: Form = (pieces, { where, remark, isPluginCard }) => {
  const has = (pattern: RegExp, piece: Piece | undefined): boolean =>
    (piece?.kind === 'text' || piece?.kind === 'heading') && pattern.test(piece.text);
  const isCloze = (at: number): boolean =>
    has(CLOZE, pieces[at]) && !has(SECOND_OPTION, pieces[at - 1]) && pieces[at - 1]?.kind !== 'code';
  const isAnswer = (piece: Piece, at: number): boolean =>
    (has(ANSWER, piece) && !has(SECOND_OPTION, pieces[at + 1])) || has(FOLDED_ANSWER, piece);
  const implied = impliedQuestions(pieces, isAnswer);
  const opens = (piece: Piece, at: number): boolean => has(QUESTION, piece) || isCloze(at) || implied.has(at);
  const found: FoundQuestion[] = [];
  const unanswered: Piece[] = [];
  for (const [from, first] of pieces.entries()) {
    if (!opens(first, from)) continue;
    const ends = (piece: Piece, at: number): boolean =>
      opens(piece, at) || piece.kind === 'rule' || (piece.level > 0 && !isAnswer(piece, at));
    const end = nextWhere(pieces, from + 1, ends);
    const add = (to: number, card: ForeignCard): void => void found.push({ from, to, question: card });
    if (isCloze(from)) {
      const gaps = gapsIn(joined(blocksOf(pieces.slice(from, end))).replace(CLOZE, ''));
      if (gaps.length > 1) add(end, { where: where(first), form: 'cloze', pieces: gaps });
      continue;
    }
    const turn = nextWhere(pieces, from + 1, (piece, at) => at === end || isAnswer(piece, at));
    const isPlugins = pieces
      .slice(from, turn)
      .some((piece) => isPluginCard(piece) && (turn === end || !/\p{L}/u.test(piece.text)));
    if (isPlugins && first.text.search(ANSWER_IN_LINE) < 0) continue;
    const cut = turn < end ? -1 : first.text.search(ANSWER_IN_LINE);
    if (turn === end && cut < 0) {
      unanswered.push(first);
      continue;
    }
    const asked = cut < 0 ? pieces.slice(from, turn) : [{ ...first, text: first.text.slice(0, cut) }];
    const rest =
      cut < 0 ? pieces.slice(turn, end) : [{ ...first, text: first.text.slice(cut) }, ...pieces.slice(from + 1, end)];
    const answered = unlabelled(withoutFold(rest), ANSWER).map(unwrapped);
    const length = answerLength(answered);
    const skipped = rest.length - answered.length;
    // Paragraphs between an answer and the next question are its extra. Before a heading or the end, they stay prose.
    const next = pieces[end];
    const isOwn = next && (next.level === 0 || opens(next, end)) && !answered.slice(length).some(isPluginCard);
    const further = isOwn ? answered.slice(length) : [];
    const extra = blocksOf(further).join('\n\n');
    add((cut < 0 ? turn : from) + skipped + length + further.length, {
      where: where(first),
      form: 'one-way',
      front: frontOf(unlabelled(asked, QUESTION), implied.has(from)),
      back: joined(blocksOf(answered.slice(0, length))),
      ...(extra && { extra }),
    });
  }
  if (found.length > 0) for (const piece of unanswered) remark(piece, 'the question has no line that begins with "A:"');
  return found;
};

/** Where a question with no label begins: the last line above "Answer:" that asks, or else one with a number. */
function impliedQuestions(pieces: readonly Piece[], isAnswer: (piece: Piece, at: number) => boolean): Set<number> {
  const starts = new Set<number>();
  let [asking, numbered, isLabelled] = [-1, -1, false];
  for (const [at, piece] of pieces.entries()) {
    const { kind, text, level } = piece;
    const answers = isAnswer(piece, at);
    if (answers && !isLabelled && (FULL_ANSWER.test(text) || FOLDED_ANSWER.test(text)))
      starts.add(asking < 0 ? numbered : asking);
    if (answers || kind === 'rule' || level > 0) [asking, numbered, isLabelled] = [-1, -1, false];
    if (answers || (kind !== 'text' && kind !== 'heading')) continue;
    isLabelled ||= QUESTION.test(text);
    if (endsAsQuestion(text) && /\p{L}/u.test(text) && !(pieces[asking]?.level ?? 0)) asking = at;
    if (NUMBERED.test(text) && (level > 0 || (pieces[at - 1]?.kind ?? 'blank') === 'blank')) numbered = at;
  }
  return starts;
}

/** If the answer is in a `<details>`, the pieces from its first words on. */
function withoutFold(pieces: readonly Piece[]): readonly Piece[] {
  const [first, ...rest] = pieces;
  if (first === undefined || !FOLDED_ANSWER.test(first.text)) return pieces;
  const inside = [unwrapped(first), ...rest];
  return inside.slice(nextWhere(inside, 0, (piece) => unwrapped(piece).kind !== 'blank'));
}

function unlabelled([first, ...rest]: readonly Piece[], pattern: RegExp): Piece[] {
  if (first === undefined) return [];
  const [taken = '', mark = ''] = pattern.exec(first.text) ?? [];
  const after = first.text.slice(taken.length).trimEnd();
  const isOpen = mark !== '' && taken.split(mark).length === 2;
  const text = !isOpen ? after : after.startsWith(mark) ? after.slice(mark.length) : after.replace(mark, '');
  const margin = /^[ \t]*>/.test(first.text) ? /^[ \t]*> ?/gm : /^(?!)/g;
  const below = rest.map((piece) => ({ ...piece, text: piece.text.replace(margin, '') }));
  return [{ ...first, text: text.trim().replace(/\s[|;/–—-]$/, '') }, ...below];
}

/** An answer is one paragraph, with the lists, code and formulas after it, and whatever a colon leads to. */
function answerLength(pieces: readonly Piece[]): number {
  let last = '';
  return nextWhere(pieces, 0, ({ kind, text }, at) => {
    if (kind === 'blank') return false;
    const isApart = pieces[at - 1]?.kind === 'blank' && !/(?:^|[:：])$/.test(last) && !GOES_ON.test(text);
    last = text.trimEnd().slice(-1);
    return isApart;
  });
}

function gapsIn(text: string): ClozePiece[] {
  return text.split(GAP).map((part, at) => (at % 2 === 0 ? part : { number: (at + 1) / 2, answer: part }));
}

/** Options that are items of a list are written as a card writes them, so that they are asked as a choice. */
function frontOf(asked: readonly Piece[], isImplied: boolean): string {
  const lines = asked.map((piece, at) => {
    if (at === 0 && isImplied) return { ...piece, text: bareQuestion(piece.text) };
    return unwrapped(
      piece.kind === 'text' ? { ...piece, text: piece.text.replace(/^\s*[-*] +([A-H])[.):] +/, '$1. ') } : piece,
    );
  });
  return joined(blocksOf(lines));
}
