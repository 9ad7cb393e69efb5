import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import { type Card, withContext } from '../../core/model/card.ts';
import { ownIdOf } from '../../core/model/card-id.ts';
import type { Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import { termCards } from '../../markdown/body/entries.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import { keyOf } from '../../quiz/marking/mark.ts';
import { cardQuestion } from '../../quiz/questions/card-question.ts';
import { assetsOf, provenanceOf } from '../../quiz/questions/provenance.ts';
import { type Standing, standingOf } from '../../quiz/questions/standing.ts';
import { recordLook } from '../../vault/evidence/looks.ts';
import { quizzedNodes } from '../../vault/evidence/quizzed-nodes.ts';
import { openVault, type Vault } from '../../vault/read/open.ts';
import { openNote } from '../../vault/read/ordinary-notes.ts';
import { action, nodeInput } from '../action.ts';
import { filesOf } from './figures.ts';

/** One side of a card or bank item. */
interface Side {
  text: string;
  /** The file that holds it. */
  from: string;
  /** Images in Markdown, whose paths lead from the top of the vault. */
  figures: string[];
}

export interface Front extends Omit<Side, 'text'>, Standing {
  id: string;
  /** Its id for `edit`. */
  card: string;
  /** Null where it would give away a sibling's answer, as the other direction of a card or another gap does. */
  text: string | null;
  in_bank: boolean;
  options: string[];
}

export function frontsOf(vault: Vault, node: Node): Front[] {
  const { cards } = cardsOf(node, vault.cardSyntax);
  const hasSibling = ({ line }: Card, place: number): boolean =>
    cards[place - 1]?.line === line || cards[place + 1]?.line === line;
  const folded = new Set(cards.filter(hasSibling).map((card) => cardQuestion(card, node.id).id));
  return questionsOf(vault, node).map((question) => ({
    ...sideOf(question, 'question', node, vault),
    text: folded.has(question.id) ? null : withContext(question.prompt, question.context),
    ...standingOf(question, vault.evidence().totals, vault.today, vault.settings.scheduling.retention),
    id: question.id,
    card: question.bank ? question.id : ownIdOf(question.id),
    in_bank: question.bank !== undefined,
    options: question.options ?? [],
  }));
}

/** The answer to one of a node's questions or terms, outside a quiz. It is recorded as a key shown. */
export const reveal = action(z.strictObject({ node: nodeInput, question: z.string() }), (context, input) => {
  const { vault, node } = openNote(openVault(context), input.node);
  if (quizzedNodes(vault).has(node.id)) {
    throw new LstackError(
      'refused',
      'A quiz on this topic is open, so its answers stay hidden. Finish the quiz first.',
    );
  }
  const terms = termCards(node).map((card) => cardQuestion(card, node.id));
  const question = [...questionsOf(vault, node), ...terms].find(({ id }) => id === input.question);
  if (!question) throw new LstackError('not_found', 'That question has been changed or removed. Reload the page.');
  if (keyOf(question) !== null) recordLook(vault, { node: node.id, keys: 1, question: question.id });
  const { source_line, explanation_title } = provenanceOf(question, vault.settings.language);
  return {
    ...sideOf(question, 'answer', node, vault),
    /** The prompt, if `frontsOf` withheld it; else null. */
    prompt: frontsOf(vault, node).some(({ id, text }) => id === question.id && text === null)
      ? withContext(question.prompt, question.context)
      : null,
    text: keyOf(question),
    explanation: question.explanation ?? null,
    explanation_title,
    source_line,
    files: filesOf(vault.store, [question], 'answer'),
  };
});

function questionsOf({ banks, cardSyntax }: Vault, node: Node): Question[] {
  return [
    ...cardsOf(node, cardSyntax).cards.map((card) => cardQuestion(card, node.id)),
    ...banks().questions.filter((question) => question.node === node.id),
  ];
}

function sideOf(question: Question, side: 'question' | 'answer', node: Node, { settings }: Vault): Omit<Side, 'text'> {
  const figures = assetsOf(question, side, settings.language).map(({ markdown }) => markdown);
  return { from: question.bank?.file ?? node.path, figures };
}
