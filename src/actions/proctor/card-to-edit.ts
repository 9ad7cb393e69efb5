import * as z from 'zod/mini';
import { questionId } from '../../core/model/card-id.ts';
import { openVault } from '../../vault/read/open.ts';
import { findNote } from '../../vault/read/ordinary-notes.ts';
import { action, nodeInput } from '../action.ts';
import { cardSource } from '../edit/edit-card.ts';
import { reveal } from '../look/reveal.ts';
import { openQuiz } from './play.ts';

/**
 * A card's text for the edit form. Reading it is logged as a look at the card's answer, unless the open quiz already
 * shows that answer.
 */
export const cardToEdit = action(z.strictObject({ node: nodeInput, card: z.string() }), (context, { node, card }) => {
  const marking = openQuiz(context, {})?.marking;
  const { id } = findNote(openVault(context), node);
  if (marking?.node !== id || marking.card !== card) reveal(context, { node, question: questionId(id, card) });
  return cardSource(context, { node, card });
});
