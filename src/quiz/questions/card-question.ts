import type { Card } from '../../core/model/card.ts';
import { questionId } from '../../core/model/card-id.ts';
import type { Question } from '../../core/model/question.ts';
import { readKey, withoutLabels } from '../marking/choice.ts';
import { readTruth } from '../marking/truth.ts';

export function cardQuestion(card: Card, node: string): Question {
  const question: Question = {
    id: questionId(node, card.id),
    node,
    origin: card.form === 'term' ? 'term' : 'card',
    type: 'subjective',
    prompt: card.front,
    ...(card.context !== undefined && { context: card.context }),
    answer: card.back,
  };
  if (card.pluginReview) question.plugin_review = card.pluginReview;
  if (card.tags.length > 0) question.tags = card.tags;
  if (card.isTyped) question.typed = true;
  if (card.extra) question.explanation = card.extra;
  if (card.blanks !== undefined) {
    question.type = 'fill_blank';
    question.accepted = [card.blanks.join(', '), card.blanks.join(' ')];
    return question;
  }
  const choice = card.form === 'multiline' ? asChoice(card) : null;
  if (choice !== null) return { ...question, ...choice };
  const verdict = card.form !== 'term' && /^[*_`]*(?:true|false)/i.test(card.back) ? readTruth(card.back) : null;
  return verdict === null ? question : { ...question, type: 'true_false', truth: verdict.truth };
}

/** A front that ends in lettered options, with a letter on the first line of its back. */
function asChoice({ front, back, extra = '' }: Card): Partial<Question> | null {
  const lines = front.split('\n');
  const first = lines.findLastIndex((line) => withoutLabels([line]) !== null);
  const options = first < 1 ? null : withoutLabels(lines.slice(first));
  if (options === null || options.length < 2) return null;
  const [key = '', ...why] = back.split('\n');
  const choice = readKey([key], options);
  if (choice === null) return null;
  const explanation = [...why, '', extra].join('\n').trim();
  return {
    type: 'choice',
    prompt: lines.slice(0, first).join('\n').trimEnd(),
    ...choice,
    ...(explanation !== '' && { explanation }),
  };
}
