import { groupBy } from '../../core/list-at.ts';
import type { Review, Schedule } from '../deck.ts';
import type { QuestionHistory } from '../events.ts';
import type { PreviousImport } from './previous-import.ts';
import type { Report } from './report.ts';

/**
 * Each question's reviews and schedule in the source. Duplicates pool their reviews, and one of them gives the
 * schedule.
 */
export function historiesOf(destinations: Report['destinations'], previous: PreviousImport): QuestionHistory[] {
  const histories = [...destinations].flatMap(([{ card, copies }, own]) =>
    card.faces.flatMap(({ side, front }, at): QuestionHistory[] => {
      const { question, faces } = card;
      const isOwn = (of: Pick<Review, 'side'>): boolean => faces.length === 1 || (of.side ?? faces[0]?.side) === side;
      const [reviews, given] = [question.reviews?.filter(isOwn) ?? [], question.schedules?.find(isOwn)];
      const [destination, copy] = [own[at], copies[at]];
      // The vault has this question from another deck. A new or suspended copy here must not reset or suspend it.
      const isShared = copy?.id === destination?.id && copy?.card.origin && !previous.cards.has(copy.card);
      const schedule = isShared && (given?.due === null || given?.suspended) ? null : given;
      if (!destination?.node || (reviews.length === 0 && !schedule)) return [];
      return [{ node: destination.node, question: destination.id, prompt: front, reviews, schedule }];
    }),
  );
  return [...groupBy(histories, ({ question }) => question).values()].flatMap((duplicates) => {
    const [first] = duplicates;
    const schedule = bestSchedule(duplicates.flatMap((history) => history.schedule ?? [])) ?? first?.schedule;
    return first ? { ...first, reviews: duplicates.flatMap(({ reviews }) => reviews), schedule } : [];
  });
}

/** Prefers studied to new, then active to suspended, then the latest answer. Suspended only if every copy is. */
function bestSchedule(schedules: readonly Schedule[]): Schedule | undefined {
  const lastAnswerOf = ({ ratings }: Schedule): string => ratings.at(-1)?.at ?? '';
  const [best] = schedules.toSorted(
    (a, b) =>
      Number(a.due === null) - Number(b.due === null) ||
      Number(a.suspended) - Number(b.suspended) ||
      lastAnswerOf(b).localeCompare(lastAnswerOf(a)),
  );
  return best && { ...best, suspended: schedules.every(({ suspended }) => suspended) };
}
