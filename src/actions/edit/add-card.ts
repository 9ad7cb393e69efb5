import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import type { Context } from '../../vault/context.ts';
import { openVault } from '../../vault/read/open.ts';
import { findNote } from '../../vault/read/ordinary-notes.ts';
import { action } from '../action.ts';
import { add } from './add.ts';
import { newNodes } from './new.ts';
import type { Proposing } from './propose.ts';

const addCardInput = z.strictObject({
  topic: z.string().check(z.trim(), z.minLength(1, 'name a topic for the card.')),
  front: z.string().check(z.trim(), z.minLength(1, 'the card needs a front.')),
  back: z.string().check(z.trim()),
});

/**
 * One card from a form. Without a back, the front is read as card syntax, such as a sentence with gaps. A name that
 * no note has is made a deck of facts, so that the card comes up in the next review.
 */
export const addCard = action(addCardInput, (context, { topic, front, back }): Proposing => {
  const text = back === '' ? front : JSON.stringify([{ front, back }]);
  return hasNote(context, topic)
    ? add(context, { node: topic, cards: true, text })
    : newNodes(context, { title: topic, kind: 'fact', cards: text });
});

export function hasNote(context: Context, topic: string): boolean {
  try {
    return Boolean(findNote(openVault(context), topic));
  } catch (error) {
    if (error instanceof LstackError && error.code === 'not_found') return false;
    throw error;
  }
}
