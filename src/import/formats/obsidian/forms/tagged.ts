import type { ClozePiece } from '../../../../core/model/card.ts';
import { maskOf } from '../../../../markdown/scan/spans.ts';
import type { ForeignCard } from '../../../deck.ts';
import {
  bareQuestion,
  blocksOf,
  dedented,
  type Form,
  type FoundQuestion,
  joined,
  nextWhere,
  type Piece,
} from './pieces.ts';

const TAG = /(?:(?<=^|\s)#card(?:[-/]reverse)?(?![^\s.,])|#?\[\[card\]\])/i;
const CLOZE = /\{\{(?:cloze|c(\d)) +((?:(?!\{\{).)+?)\}\}(?!\})/g;
const BULLET = /^[ \t]*[-+*](?: +|$)/;
export const PROPERTY = /^[ \t]*(?:- )?([\p{L}\p{N}_.-]+):: ?(.*)$/u;
/** The properties that Logseq writes by itself. */
export const BUILT_IN =
  /^[ \t]*(?:- )?(?:(?:card-[a-z-]+|collapsed|logseq\.[a-z.-]+|background-color|ls-type|hl-[a-z]+|query-[a-z-]+):: .*|heading:: (?:true|\d)|id:: [\da-f-]{36})[ \t]*$/m;
const ONLY_REFERENCES = /^(?:\(\([\da-f-]{36}\)\)|\{\{embed [^{}]*\}\}|[\s-])+$/;
const PICTURE_SIZE = /(?<=\))\{:(?:height|width) [^{}]*\}/g;

/** Whether some list item has the tag. */
export function hasTaggedItem(text: string): boolean {
  return text.split('\n').some((line) => BULLET.test(line) && TAG.test(line));
}

/** A block with `#card`. In Logseq's outline the answer is the items under it; elsewhere it is the lines under it. */
export const tagged: Form = (pieces, { where, remark }) => {
  const found: FoundQuestion[] = [];
  for (const [from, first] of pieces.entries()) {
    const isItem = isBullet(first);
    if (!isItem && !isTagged(first)) continue;
    const ownEnd = isItem
      ? nextWhere(pieces, from + 1, (piece) => isBullet(piece) || !isUnder(piece, first))
      : from + 1;
    const own = pieces.slice(from, ownEnd);
    const hasGaps = own.some(
      ({ kind, text }) => kind === 'text' && maskOf(text).includes('{{c') && text.search(CLOZE) >= 0,
    );
    const tag = own.find(isTagged);
    if ((!tag && !hasGaps) || (!isItem && from < (found.at(-1)?.to ?? 0))) continue;
    const answerStart = nextWhere(pieces, ownEnd, ({ kind }) => first.level === 0 || kind !== 'blank');
    const to = nextWhere(pieces, answerStart, (piece) =>
      isItem ? !isUnder(piece, first) : piece.kind === 'blank' || piece.level > 0 || isTagged(piece),
    );
    const front = questionOf(own);
    const back = answerOf(pieces.slice(ownEnd, to));
    const about = { where: where(first), ...aboutOf(own) };
    if (hasGaps) {
      found.push({
        from,
        to,
        question: { ...about, form: 'cloze', pieces: gapsIn(front), ...(back && { extra: back }) },
      });
    } else if (ONLY_REFERENCES.test(front) || ONLY_REFERENCES.test(back)) {
      remark(first, 'a side of the card only refers to another block. Put the text itself there');
    } else if (front !== '' && back !== '') {
      const form = /#card[-/]reverse/i.test(tag?.text ?? '') ? 'two-way' : 'one-way';
      found.push({ from, to, question: { ...about, form, front, back } });
    } else if (front !== '') remark(first, 'the card has no answer under it');
  }
  return found;
};

function isBullet({ text, kind }: Piece): boolean {
  return kind !== 'rule' && BULLET.test(text);
}

function isTagged({ kind, text }: Piece): boolean {
  return kind !== 'fence' && kind !== 'code' && TAG.test(text) && TAG.test(text.replace(/`[^`]*`/g, ''));
}

function isUnder(piece: Piece, item: Piece): boolean {
  const indentOf = ({ text }: Piece): number => text.slice(0, text.search(/\S/)).replaceAll('\t', '    ').length;
  return piece.kind === 'blank' || indentOf(piece) > indentOf(item);
}

function shown(pieces: readonly Piece[]): Piece[] {
  return pieces
    .filter(({ text }) => !PROPERTY.test(text) && !/^\s*(?::LOGBOOK:|CLOCK: .*|:END:|\^\d{13})\s*$/.test(text))
    .map((piece) => (isTagged(piece) ? { ...piece, text: piece.text.replace(TAG, '').trimEnd() } : piece))
    .map((piece) => ({ ...piece, text: piece.text.replace(PICTURE_SIZE, '') }));
}

function withoutBullet(pieces: readonly Piece[]): string {
  const spaced = pieces.map((piece, at) =>
    at > 0 ? piece : { ...piece, text: piece.text.replace(BULLET, (bullet) => bullet.replace(/\S/, ' ')) },
  );
  return joined(blocksOf(spaced));
}

function questionOf(own: readonly Piece[]): string {
  return bareQuestion(withoutBullet(shown(own)));
}

/** A single item under the question is the answer itself, and loses its bullet. */
function answerOf(below: readonly Piece[]): string {
  const pieces = shown(below).filter(({ kind, text }) => kind !== 'blank' && text.replace(BULLET, '') !== '');
  const [first, ...rest] = pieces;
  if (first && isBullet(first) && !rest.some(isBullet)) return withoutBullet(pieces);
  return dedented(pieces.map(({ text }) => text.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))).join('\n'));
}

function aboutOf(own: readonly Piece[]): Pick<ForeignCard, 'guid' | 'schedules'> {
  const properties = new Map(
    own.map(({ text }) => PROPERTY.exec(text) ?? []).map(([, key, value]) => [key, value?.trim()]),
  );
  const guid = properties.get('id');
  const due = new Date(properties.get('card-next-schedule') ?? '');
  const interval = Math.round(Number(properties.get('card-last-interval')));
  const isScheduled = interval > 0 && !Number.isNaN(due.getTime());
  return {
    ...(guid && { guid }),
    ...(isScheduled && { schedules: [{ ratings: [], due: due.toISOString(), interval, suspended: false }] }),
  };
}

/** Logseq hides all the gaps of a block together. A hint follows two backslashes. */
function gapsIn(text: string): ClozePiece[] {
  const pieces: ClozePiece[] = [];
  let from = 0;
  for (const { 0: whole, 1: number = '1', 2: inside = '', index } of text.matchAll(CLOZE)) {
    const [answer = '', hint] = inside.includes('$') ? [inside] : inside.split('\\\\');
    pieces.push(text.slice(from, index), { number: Number(number), answer: answer.trim(), ...(hint && { hint }) });
    from = index + whole.length;
  }
  return [...pieces, text.slice(from)];
}
