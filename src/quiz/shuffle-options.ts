import type { Question } from '../core/question.ts';
import { type Random, shuffled } from '../core/random.ts';
import { refersToOthers } from './marking/choice.ts';

/** The question with its options in the order in which they will be shown. */
export function shuffleOptions(question: Question, random: Random): Question {
  const { options, right } = question;
  if (options === undefined || options.some(refersToOthers)) return question;
  const shown = shuffled([...options.entries()], random);
  return {
    ...question,
    options: shown.map(([, option]) => option),
    right: right && shown.flatMap(([stored], place) => (right.includes(stored) ? [place] : [])),
  };
}
