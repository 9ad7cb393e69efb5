import type { Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import { type Match, withoutMarkup } from '../../markdown/body/search.ts';
import { bestText, type Query } from '../../markdown/body/words.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import { listedFronts } from '../../markdown/cards/listed-fronts.ts';
import { hasMasks } from '../../markdown/cards/occlusion.ts';
import { rubySpellings } from '../../markdown/cards/ruby.ts';
import type { CardSyntax } from '../../markdown/cards/syntax.ts';
import { plainQuestion } from './plain-side.ts';

/** In characters. */
const LONGEST_FRONT = 120;

export interface MatchedCard {
  /** Its id, as `cards` gives it. */
  id: string;
  /** Its place among the note's cards or bank items, from 1. */
  number: number;
  /** Its question as a list shows it, which gives away no answer of its own or of a sibling. */
  front: string;
}

/** The card or bank item of a note that has the most of a query. Undefined if the words stand elsewhere, as in a definition. */
export function matchedCard(
  { node, match }: { node: Node; match: Match },
  query: Query,
  syntax: CardSyntax,
  bank: readonly Question[],
): MatchedCard | undefined {
  if (match.where === 'bank') {
    const at = bestText(bank.map(bankText), query);
    const item = bank[at];
    return item && { id: item.id, number: at + 1, front: lineOf(item.prompt) };
  }
  if (match.where !== 'card') return undefined;
  const read = cardsOf(node, syntax);
  const texts = read.cards.map(({ front, back, extra = '' }) =>
    rubySpellings(`${front}\n${back}\n${extra}`).join('\n'),
  );
  const at = bestText(texts, query);
  const card = read.cards[at];
  if (card === undefined) return undefined;
  const written = read.written.filter(({ cards }) => cards.some(({ id }) => id === card.id));
  const listed = listedFronts({ ...read, written }).get(card.id);
  return { id: card.id, number: at + 1, front: lineOf(listed?.text ?? card.front) };
}

/** Plain text, but for math. */
function lineOf(front: string): string {
  if (hasMasks(front)) return 'A masked picture';
  const characters = [...withoutMarkup(plainQuestion(front)).replace(/\s+/g, ' ').trim()];
  return characters.slice(0, LONGEST_FRONT).join('') + (characters.length > LONGEST_FRONT ? '…' : '');
}

export function bankText({ prompt, options = [], answer }: Question): string {
  return [prompt, ...options, answer].join('\n');
}
