import { LstackError } from '../core/errors.ts';
import type { Node } from '../core/node.ts';
import type { CardSyntax } from '../markdown/card-syntax.ts';
import { cardsOf } from '../markdown/cards.ts';
import { appendToSection, writeCard } from '../markdown/edit-body.ts';

export interface Sides {
  front: string;
  back: string;
}

interface WithCards<Card> {
  text: string;
  added: Card[];
  /** No Markdown would read back as these, or the node has no safe place for them. */
  unwritable: Card[];
}

/** The node's text with those of the cards that it does not have yet. */
export function withCards<Card extends Sides>(
  node: Node,
  cards: readonly Card[],
  syntax: CardSyntax,
  sectionOrder: readonly string[],
): WithCards<Card> {
  const has = new Set(cardsOf(node, syntax).cards.map(({ front }) => keyOf(front)));
  const result: WithCards<Card> = { text: node.text, added: [], unwritable: [] };
  for (const card of cards) {
    if (has.has(keyOf(card.front))) continue;
    has.add(keyOf(card.front));
    const markdown =
      writeCard(card, syntax) ?? writeCard({ front: closed(card.front), back: closed(card.back) }, syntax);
    const text = markdown === null ? null : appended({ ...node, text: result.text }, markdown, sectionOrder);
    result[text === null ? 'unwritable' : 'added'].push(card);
    result.text = text ?? result.text;
  }
  return result;
}

function appended(node: Node, markdown: string, sectionOrder: readonly string[]): string | null {
  try {
    return appendToSection(node, 'Cards', markdown, sectionOrder);
  } catch (error) {
    if (error instanceof LstackError) return null;
    throw error;
  }
}

/** A blank line would end the card. */
function closed(side: string): string {
  const lines = side.split(/\r\n?|\n/);
  return lines.filter((line) => line.trim() !== '').join('\n');
}

/** Lines are sorted because a choice comes with its options in any order. */
export function keyOf(front: string): string {
  const lines = closed(front).toLowerCase().split('\n');
  return lines
    .map((line) => line.trim().replace(/^[a-z][.)] /, ''))
    .sort()
    .join('\n');
}
