import { LstackError } from '../../core/errors.ts';
import { freshId } from '../../core/model/card-id.ts';
import type { Question } from '../../core/model/question.ts';
import type { EventOf } from '../../core/model/quiz-event.ts';
import { seeded } from '../../core/random.ts';
import { wasShown } from '../../progress/quizzes.ts';
import type { RawTotals } from '../../progress/totals.ts';
import { fingerprintOf, openingOf } from '../questions/identity.ts';
import { found, type RawItem, readItem, textOf } from '../questions/item.ts';
import { onlyReorders } from '../questions/reordered.ts';
import { shuffleOptions } from '../questions/shuffle-options.ts';
import type { Step } from './flow.ts';
import { outOfOrder } from './next-step.ts';
import { slotsToFill } from './phase.ts';
import type { Item } from './state.ts';

/** Fills slots with the agent's questions: all of them, or none if one is refused. */
export function addFresh(written: readonly RawItem[], totals: RawTotals): Step {
  return (quiz, phase) => {
    const slots = slotsToFill(quiz, phase);
    if (slots.length === 0) throw outOfOrder('No slot is open.', quiz, phase);
    const { seen, spares, seed } = quiz.started;
    const inQuiz = [...quiz.items.flatMap(({ question }) => question ?? []), ...spares];
    const taken = new Set([...seen, ...inQuiz.map(fingerprintOf)]);
    const open = new Map(slots.map((item) => [String(item.item), item]));
    return written.map((raw): EventOf<'added'> => {
      const item = open.get(String(raw.slot));
      if (item === undefined) {
        const choices = [...open.keys()].join(', ') || 'none';
        throw new LstackError('usage', `slot is ${found(raw.slot)}, but the slots still open are: ${choices}.`);
      }
      open.delete(String(raw.slot));
      const question = freshQuestion(raw, item);
      const fingerprint = fingerprintOf(question);
      if (taken.has(fingerprint) || wasShown(totals, fingerprint)) {
        const problem = `Slot ${item.item}: the learner has seen this question, or will in this quiz`;
        throw new LstackError('refused', `${problem}. Nothing was added; write a different one and send them again.`);
      }
      const twin = inQuiz.find((other) => onlyReorders(question, other));
      if (twin !== undefined) {
        const problem = `Slot ${item.item}: this only reorders another question of the quiz, ${openingOf(twin.prompt)}`;
        throw new LstackError('refused', `${problem}. Nothing was added; ask something else and send them again.`);
      }
      inQuiz.push(question);
      taken.add(fingerprint);
      return { type: 'added', item: item.item, question: shuffleOptions(question, seeded(seed + item.item * 7919)) };
    });
  };
}

function freshQuestion(raw: RawItem, { item, slot }: Item): Question {
  const refuse = (problem: string): LstackError =>
    new LstackError('usage', `Slot ${item}: ${problem}. Nothing was added; correct it and send them again.`);
  const content = readItem(raw);
  if ('problem' in content) throw refuse(content.problem);
  if (content.answer === null) throw refuse('answer is missing; every fresh question needs a reference answer');
  const node = slot?.node ?? null;
  const id = freshId(node, fingerprintOf(content));
  return {
    id,
    node,
    origin: 'fresh',
    ...content,
    form: slot?.form ?? content.form,
    marks: slot?.marks,
    concept: conceptIn(raw),
  };
}

const LONGEST_CONCEPT = 60;

/** The item's concept, spelt like a node's id, so that "Event loop" and "event-loop" count as one concept. */
function conceptIn({ concept }: RawItem): string | undefined {
  const words = textOf(concept)
    ?.normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}+#]+/gu);
  return words?.join('-').slice(0, LONGEST_CONCEPT).toWellFormed();
}
