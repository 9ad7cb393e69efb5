import * as z from 'zod/mini';
import type { Node } from '../../core/model/node.ts';
import { queueOf } from '../../core/schedule/queue.ts';
import { openVault } from '../../vault/read/open.ts';
import { openQuestions } from '../../vault/read/questions.ts';
import { action } from '../action.ts';

export type NextReview = Pick<Node, 'id' | 'title'> | null;

/** What to offer after a quiz: the first node in the queue that has stored questions, and whose test would count. */
export const nextReview = action(
  z.strictObject({
    after: z.array(z.string()).check(z.describe('The ids of the nodes that were just quizzed.')),
    images: z.boolean().check(z.describe('Whether figures can be shown.')),
  }),
  (context, { after, images }): NextReview => {
    const vault = openVault(context);
    const { tree, settings, today } = vault;
    const { due, neverTested } = queueOf(tree, settings, today);
    const waiting = [...due, ...neverTested].map(({ node }) => node).filter(({ id }) => !after.includes(id));
    if (waiting.length === 0) return null;
    const { store } = openQuestions(vault, images);
    const next = waiting.find((node) => store.tooSoon(node) === null && store.indexed(node).length > 0);
    return next ? { id: next.id, title: next.title } : null;
  },
);
