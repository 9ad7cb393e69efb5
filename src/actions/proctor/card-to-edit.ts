import * as z from 'zod/mini';
import { questionId } from '../../core/model/card-id.ts';
import { action, nodeInput } from '../action.ts';
import { cardSource } from '../edit/edit-card.ts';
import { reveal } from '../look/reveal.ts';
import { openQuiz } from './play.ts';

/** A card's text for a form. That is a look at its answer, unless the open quiz is showing the answer already. */
export const cardToEdit = action(z.strictObject({ node: nodeInput, card: z.string() }), (context, { node, card }) => {
  const marking = openQuiz(context, {})?.marking;
  if (marking?.node !== node || marking.card !== card) reveal(context, { node, question: questionId(node, card) });
  return cardSource(context, { node, card });
});
