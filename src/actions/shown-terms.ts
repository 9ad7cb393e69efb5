import type { Node } from '../core/node.ts';
import { termCards, termsOf } from '../markdown/entries.ts';
import { cardQuestion } from '../quiz/card-question.ts';
import { FEWEST_PER_NODE } from '../quiz/node-test.ts';

export interface ShownTerm {
  term: string;
  /** Null while it is withheld. */
  definition: string | null;
  /** What `reveal` takes to give a withheld definition. */
  question: string | null;
}

/**
 * A node's terms as a page may hold them. The shortest quiz on a node has one question more than its share of a drill,
 * and asks terms when the cards and bank items run short of that. The definitions are then answers.
 */
export function shownTerms(node: Node, countStored: () => number): ShownTerm[] {
  const terms = termsOf(node);
  const asked = terms.length > 0 && countStored() <= FEWEST_PER_NODE ? termCards(node) : [];
  const questions = new Map(asked.map((card) => [card.line, cardQuestion(card, node.id).id]));
  return terms.map(({ term, definition, line }) => {
    const question = questions.get(line) ?? null;
    return { term, definition: question === null ? definition : null, question };
  });
}
