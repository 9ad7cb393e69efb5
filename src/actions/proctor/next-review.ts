import * as z from 'zod/mini';
import type { Node } from '../../core/node.ts';
import { queueOf } from '../../core/queue.ts';
import { seeded } from '../../core/random.ts';
import { tooSoonOf } from '../../core/scoring.ts';
import { keysShown } from '../../progress/keys-shown.ts';
import { Stock } from '../../quiz/stock.ts';
import { openBanks } from '../../vault/banks.ts';
import { openVault } from '../../vault/open.ts';
import { readTotals } from '../../vault/totals.ts';
import { action } from '../action.ts';

export type NextReview = Pick<Node, 'id' | 'title'> | null;

/** What to offer after a quiz: the first node in the queue that has stored questions, and whose test would count. */
export const nextReview = action(
  z.strictObject({
    after: z.array(z.string()).check(z.describe('The ids of the nodes that were just quizzed.')),
    images: z.boolean().check(z.describe('Whether figures can be shown.')),
  }),
  (context, { after, images }): NextReview => {
    const { root, tree, settings, cardSyntax, today } = openVault(context);
    const { due, neverTested } = queueOf(tree, settings, today);
    const waiting = [...due, ...neverTested].map(({ node }) => node).filter(({ id }) => !after.includes(id));
    if (waiting.length === 0) return null;
    const { scheduling } = settings;
    const { totals } = readTotals(root);
    const bank = openBanks(root, tree).questions;
    const stock = new Stock({ cardSyntax, bank, images, totals, scheduling, today, random: seeded(0) });
    const next = waiting.find(
      (node) =>
        tooSoonOf(node.fields, today, scheduling, keysShown(totals, node.id)) === null && stock.deck(node).length > 0,
    );
    return next ? { id: next.id, title: next.title } : null;
  },
);
