import type { Question } from '../../../core/question.ts';
import { isMiss } from '../../../progress/history.ts';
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
function sidesOf({ prompt, answer, options, right = [], explanation }: Question): Pick<NewCard, 'front' | 'back'> {
  if (options === undefined) return { front: prompt, back: answer ?? '' };
  const letter = (place: number): string => String.fromCharCode(65 + place);
  return {
    front: [prompt, ...options.map((option, place) => `${letter(place)}. ${option}`)].join('\n'),
    back: `${right.map(letter).join(', ')}\n${explanation ?? ''}`.trim(),
  };
}
