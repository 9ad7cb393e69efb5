import * as z from 'zod/mini';
import type { Node } from '../../core/model/node.ts';
import { clozesInProse, proseOf, withoutDeckTags } from '../../markdown/body/prose.ts';
import { cardQuestion } from '../../quiz/questions/card-question.ts';
import { recordLook } from '../../vault/evidence/looks.ts';
import { openVault } from '../../vault/read/open.ts';
import { openNote } from '../../vault/read/ordinary-notes.ts';
import { action, nodeInput } from '../action.ts';
import { filesOf } from './figures.ts';
import { refuseDuringQuiz } from './reveal.ts';

/** Reading is how a topic is learnt, so it costs nothing until the topic is in review. */
export function isFreeToRead({ fields }: Pick<Node, 'fields'>): boolean {
  return fields.status === 'new' || fields.status === 'learning';
}

/** A note's prose with the gaps of its clozes filled, outside a quiz. Unless it is free to read, that is recorded as a look. */
export const readWhole = action(z.strictObject({ node: nodeInput }), (context, input) => {
  const { vault, node } = openNote(openVault(context), input.node);
  refuseDuringQuiz(vault, node);
  const questions = clozesInProse(node, vault.cardSyntax).map((card) => cardQuestion(card, node.id));
  if (questions.length > 0 && !isFreeToRead(node)) recordLook(vault, { node: node.id, keys: questions.length });
  return {
    title: node.title,
    path: node.path,
    prose: withoutDeckTags(proseOf(node, vault.cardSyntax, 'filled'), vault.cardSyntax),
    files: filesOf(vault.store, questions, 'answer'),
  };
});
