import { type cards, withMasksInWords } from '../../actions/look/cards.ts';
import { plainAnswer, plainQuestion } from '../../actions/look/plain-side.ts';
import { counted, many, someOf } from '../../core/counted.ts';
import { paragraphs } from './layout.ts';
import type { Paint } from './paint.ts';

type Found = ReturnType<typeof cards>;

const TOPICS_NAMED = 3;

export function foundText({ total, cards, in_quiz, costs_test }: Found, paint: Paint): string {
  const rest = total > cards.length ? ` These are the first ${cards.length}; --limit ${total} shows them all.` : '';
  const cost = `You have seen answers of ${someOf(costs_test, TOPICS_NAMED)}, so a test of them today may not count. --no-answers avoids that.`;
  return paragraphs(...cards.map((card) => cardLines(card, paint)), [
    total === 0 ? 'No cards found.' : `${many(total, 'card')} found.${rest}`,
    ...(in_quiz > 0 ? [`Hidden until you finish the open quiz: ${many(in_quiz, 'card')}.`] : []),
    ...(costs_test.length > 0 ? [paint.yellow(cost)] : []),
  ]);
}

function cardLines(card: Found['cards'][number], paint: Paint): string[] {
  const { node, id, context, front, options = [], back, tags, due, lapses, suspended, withheld } = card;
  const when = due === null ? 'new' : `due ${due}`;
  const state = suspended ? 'suspended' : withheld ? 'withheld as faulty' : when;
  const facts = [[node, id].join(' ').trim(), state, lapses > 0 && counted(lapses, 'lapse'), tags.join(' ')];
  const below = [
    ...options.map((option, place) => `${String.fromCharCode(65 + place)}. ${option}`),
    ...(back === null ? [] : [withMasksInWords(plainAnswer(back))]),
    paint.dim(facts.filter(Boolean).join(' · ')),
  ];
  return [
    ...(context ? [paint.dim(context)] : []),
    paint.bold(withMasksInWords(plainQuestion(front))),
    ...below.map((text) => text.replace(/^/gm, '  ')),
  ];
}
