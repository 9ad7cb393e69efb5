import { type Body, bodyOf } from '../../../../markdown/body/sections.ts';
import { Scanner } from '../../../../markdown/scan/scanner.ts';
import type { ForeignQuestion } from '../../../choice.ts';

/** A line of a note, or a whole fence or formula. */
export interface Piece extends Pick<Scanner, 'kind' | 'start' | 'end' | 'line'> {
  text: string;
  /** The level of a heading outside any list or quote; else 0. */
  level: number;
}

/** A question in another tool's form, which takes up the pieces from `from` to before `to`. */
export interface FoundQuestion {
  from: number;
  to: number;
  question: ForeignQuestion;
}

export interface FormReading {
  /** Whether the piece has a separator of the plugin's syntax, whose card is then read as the plugin reads it. */
  isPluginCard: (piece: Piece) => boolean;
  where: (piece: Piece) => string;
  /** Reports text that looks like a card but cannot be read as one. */
  remark: (piece: Piece, why: string) => void;
}

export type Form = (pieces: readonly Piece[], reading: FormReading) => FoundQuestion[];

export function piecesOf(note: Body): Piece[] {
  const scanner = new Scanner(note.text, bodyOf(note));
  const pieces: Piece[] = [];
  while (scanner.next()) {
    const { kind, start, end, line, depth, level } = scanner;
    const text = note.text.slice(start, end);
    pieces.push({ kind, start, end, line, text, level: kind === 'heading' && depth === 0 ? level : 0 });
  }
  return pieces;
}

/** The place of the first piece from `from` on that passes, or the end. */
export function nextWhere(pieces: readonly Piece[], from: number, test: (piece: Piece, at: number) => boolean): number {
  for (let at = from; ; at++) {
    const piece = pieces[at];
    if (piece === undefined || test(piece, at)) return Math.min(at, pieces.length);
  }
}

/** The text between blank lines. */
export function blocksOf(pieces: readonly Pick<Piece, 'kind' | 'text'>[]): string[] {
  const blocks: string[][] = [[]];
  for (const { kind, text } of pieces) {
    if (kind === 'blank') blocks.push([]);
    else blocks.at(-1)?.push(text);
  }
  return blocks.map((lines) => lines.join('\n')).filter((block) => block.trim() !== '');
}

const CONTAINER = /^\s*(?:[-+*>]\s|\d+[.)]\s|\||<)/;

/** A blank line would end a card, so one stays only where a list, quote or table would swallow what follows. */
export function joined(blocks: readonly string[]): string {
  const isClosed = (block = ''): boolean => !CONTAINER.test(block.slice(block.lastIndexOf('\n') + 1));
  const parted = blocks.map((block, at) =>
    isClosed(blocks[at - 1]) || /^\s*(?:[-+*]\s|\d+[.)]\s|```)/.test(block) ? block : `\n${block}`,
  );
  return dedented(parted.join('\n')).trim();
}

export function dedented(text: string): string {
  const lines = text.split('\n');
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent).trimEnd()).join('\n');
}

/** Without the marks of a heading, bold around the whole, and its number in a list of questions. */
export function bareQuestion(text: string): string {
  const unbold = (words: string): string => words.replace(/^\*\*([^*]+)\*\*(?=\n|$)/, '$1');
  const words = unbold(text.trim().replace(/^(?:\d+\. +)?#{1,6} +/, ''));
  return unbold(words.replace(/^(?:(?:Q|Question) ?\d+\\?[.:)]?|\d+\\?[.)]) +/i, ''));
}

/** Whether the text ends in a question mark, apart from closing marks. */
export function endsAsQuestion(text: string): boolean {
  return /[?？][*_`"”)\s]{0,8}$/.test(text.slice(-12));
}

/** Markup around answers that is no part of them: `<details>`, and "back to top" links. */
const WRAPPING =
  /<summary[^<>]*>.*?<\/summary>|<\/?details[^<>]*>|^<\/?p>$|^[\s*]*\[[^\]]*\b(?:top|contents)\b[^\]]*\]\(#[^()]*\)[\s*]*$/gi;

/** The piece as it can stand in a card's side. A heading would end the card, so it becomes bold. */
export function unwrapped(piece: Piece): Piece {
  const { kind } = piece;
  if (kind === 'fence' || kind === 'blank') return piece;
  const isHeading = kind === 'heading' && /^\s*#/.test(piece.text);
  const text = isHeading ? `**${bareQuestion(piece.text)}**` : kind === 'rule' ? '' : piece.text.replace(WRAPPING, '');
  return { ...piece, text, kind: text.trim() === '' ? 'blank' : kind };
}

/** A note with this many clear questions is a quiz. Its other candidates, such as "Pick one:", then count too. */
const QUESTIONS_IN_A_QUIZ = 3;

export function questionsAmong(candidates: readonly (FoundQuestion & { isPlain: boolean })[]): FoundQuestion[] {
  const plain = candidates.filter(({ isPlain }) => isPlain);
  return plain.length >= QUESTIONS_IN_A_QUIZ && plain.length * 2 > candidates.length ? [...candidates] : plain;
}
