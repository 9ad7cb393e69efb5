import * as z from 'zod/mini';
import { cardsOf } from '../markdown/cards.ts';
import { proseOf } from '../markdown/sections.ts';
import { openVault } from '../vault/open.ts';
import { action } from './action.ts';
import { nodeInput } from './inputs.ts';

export const show = action(z.strictObject({ node: nodeInput }), (context, input) => {
  const { tree, cardSyntax } = openVault(context);
  const node = tree.find(input.node);
  return {
    id: node.id,
    title: node.title,
    path: node.path,
    ...node.fields,
    aliases: node.aliases,
    parent: tree.parentOf(node)?.id ?? null,
    children: tree.childrenOf(node).map(({ id }) => id),
    prose: proseOf(node),
    cards: cardsOf(node, cardSyntax).cards.map(({ id, front, back }) => ({ id, front, back })),
  };
});
