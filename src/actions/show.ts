import * as z from 'zod/mini';
import { cardsOf } from '../markdown/cards.ts';
import { proseOf } from '../markdown/sections.ts';
import { nodeHistory } from '../progress/quizzes.ts';
import { keyOf } from '../quiz/marking/mark.ts';
import { provenanceOf } from '../quiz/provenance.ts';
import { openBanks } from '../vault/banks.ts';
import { openVault } from '../vault/open.ts';
import { readTotals } from '../vault/totals.ts';
import { action } from './action.ts';
import { nodeInput } from './inputs.ts';

const showInput = z.strictObject({
  node: nodeInput,
  cards: z
    .optional(z.boolean())
    .check(z.describe('False leaves out cards and bank items, which hold answers. Default: true.')),
});

export const show = action(showInput, (context, input) => {
  const { root, tree, cardSyntax } = openVault(context);
  const node = tree.find(input.node);
  const cards = input.cards === false ? undefined : cardsOf(node, cardSyntax).cards;
  const bank = cards && openBanks(root, tree).questions.filter((question) => question.node === node.id);
  return {
    id: node.id,
    title: node.title,
    path: node.path,
    ...node.fields,
    aliases: node.aliases,
    parent: tree.parentOf(node)?.id ?? null,
    children: tree.childrenOf(node).map(({ id }) => id),
    history: nodeHistory(readTotals(root).totals, node.id),
    prose: proseOf(node),
    cards: cards?.map(({ id, front, back }) => ({ id, front, back })),
    bank: bank?.map((question) => ({
      id: question.id,
      type: question.type,
      question: question.prompt,
      options: question.options ?? [],
      answer: keyOf(question),
      provenance: provenanceOf(question, 'en').provenance,
    })),
  };
});
