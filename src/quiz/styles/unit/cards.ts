import type { Question } from '../../../core/question.ts';
import { isMiss } from '../../../progress/history.ts';
import { clearLetterOf, letterOf } from '../../marking/choice.ts';
import type { AskableItem, Quiz } from '../../state.ts';
import type { NewCard } from '../../style.ts';
import { firstTries } from '../../tally.ts';
import { promptOf } from './outcomes.ts';

/** A slip is no miss, and a question that needs its figure makes no card. */
export function cardsForMisses(quiz: Quiz): NewCard[] {
  return firstTries(quiz).flatMap(({ item, answer }) => {
    const { question } = item;
    const { node, origin, bank } = question;
    if (!isMiss(answer.verdict) || node === null || hasCard(item) || bank?.needs_assets) return [];
    const sides = sidesOf({ ...question, prompt: promptOf(quiz, question) });
    return [{ node, ...sides, generated: origin === 'fresh' || bank?.source === 'ai_generated' }];
  });
}

/** The parallel of a card has that card. */
function hasCard({ question, parallel = '' }: AskableItem): boolean {
  const own = `${question.node}#`;
  return question.origin === 'card' || (parallel.startsWith(own) && !parallel.startsWith(`${own}fresh-`));
}

/** In the forms that read back as a choice, or as true or false. */
function sidesOf({
  prompt,
  answer,
  options,
  right = [],
  right_as_text,
  explanation,
}: Question): Pick<NewCard, 'front' | 'back'> {
  if (options === undefined) return { front: prompt, back: answer ?? '' };
  // An unclear key is written as unclear, so that lint reports it.
  const key = right.map((place) => (right_as_text ? letterOf(place) : clearLetterOf(place, options)));
  return {
    front: [prompt, ...options.map((option, place) => `${letterOf(place)}. ${option}`)].join('\n'),
    back: `${key.join(', ')}\n${explanation ?? ''}`.trim(),
  };
}
