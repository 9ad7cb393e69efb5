import * as z from 'zod/mini';
import type { Node } from '../../core/model/node.ts';
import { sortNaturally } from '../../core/natural-order.ts';
import { termCards, termsOf } from '../../markdown/body/entries.ts';
import { byNode } from '../../quiz/bank/owners.ts';
import { cardQuestion } from '../../quiz/questions/card-question.ts';
import { FEWEST_PER_NODE } from '../../quiz/styles/node-test.ts';
import { quizzedNodes } from '../../vault/evidence/quizzed-nodes.ts';
import { openVault } from '../../vault/read/open.ts';
import { glossaryName } from '../../views/glossary.ts';
import { action } from '../action.ts';

/** The glossary as data. While a quiz on a node is open, none of its definitions can be had. */
export const terms = action(z.strictObject({}), (context) => {
  const vault = openVault(context);
  const quizzed = quizzedNodes(vault);
  const bank = byNode(vault.banks().questions);
  const stored = (node: Node): number => vault.index.tally(node).count + (bank.get(node.id)?.length ?? 0);
  const all = vault.tree.nodes.flatMap((node) =>
    shownTerms(node, () => stored(node)).map(({ term, definition, question }) => ({
      name: glossaryName(term),
      term,
      definition: quizzed.has(node.id) ? null : definition,
      question: quizzed.has(node.id) ? null : question,
      node: { id: node.id, title: node.title, path: node.path },
    })),
  );
  return { today: vault.today, terms: sortNaturally(all, ({ name }) => name) };
});

interface ShownTerm {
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
