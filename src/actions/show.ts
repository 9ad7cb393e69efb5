import * as z from 'zod/mini';
import { cardsOf } from '../markdown/cards.ts';
import { proseOf } from '../markdown/sections.ts';
import { openVault } from '../vault/open.ts';
import { action } from './action.ts';
import { nodeInput } from './inputs.ts';

const showInput = z.strictObject({
  node: nodeInput,
  cards: z.optional(z.boolean()).check(z.describe('False leaves out the cards, which hold answers. Default: true.')),
});

export const show = action(showInput, (context, input) => {
  const { tree, cardSyntax } = openVault(context);
  const node = tree.find(input.node);
  const cards = input.cards === false ? undefined : cardsOf(node, cardSyntax).cards;
  return {
    id: node.id,
    title: node.title,
    path: node.path,
    ...node.fields,
    aliases: node.aliases,
    parent: tree.parentOf(node)?.id ?? null,
    children: tree.childrenOf(node).map(({ id }) => id),
    prose: proseOf(node),
    cards: cards?.map(({ id, front, back }) => ({ id, front, back })),
  };
});
