import { addDays, type Day } from '../../core/model/day.ts';
import type { Node } from '../../core/model/node.ts';
import type { Course } from '../../core/plan/play.ts';
import { minutesForCards } from '../../core/schedule/pace.ts';
import { type Queue, queueOf } from '../../core/schedule/queue.ts';
import { type CardSources, cardQueueOf } from './card-queue.ts';
import { courseOf } from './course.ts';

export interface CardCounts {
  due: number;
  new: number;
  /** Due cards beyond what one review takes. */
  waiting: number;
  /** For one review, at the learner's pace. */
  minutes: number;
  /** The cards that today's reviews have taken already. */
  done: number;
  /** When the next card that is not waiting today falls due. */
  next_due: Day | null;
  /** How many cards keep lapsing. */
  lapsing: number;
}

/** All of a day's work: the topics and the cards. */
export interface StudyPlan {
  queue: Queue;
  cards: CardCounts;
  course: Course;
  /** New topics whose cards are all known. They are tests to pass, and nothing to learn. */
  known: ReadonlySet<Node>;
  /** The first of them whose test would count today. */
  firstKnown: Node | null;
  /** The style to start next. Tests come first, as a card that was shown today would keep them from counting. */
  next: 'drill' | 'review' | null;
}

export function studyPlanOf(sources: CardSources): StudyPlan {
  const { tree, settings, today, store } = sources;
  const { due, share, fresh, done, known, lapsing, daysToNext: days } = cardQueueOf(sources);
  const cards: CardCounts = {
    due: due.length,
    new: fresh.length,
    waiting: due.length - share,
    minutes: minutesForCards(share + fresh.length, tree.pace),
    done,
    next_due: days === null ? null : addDays(today, days),
    lapsing,
  };
  const queue = queueOf(tree, settings, today, minutesForCards(share + done, tree.pace));
  const canTest = ({ node }: { node: Node }): boolean => store.tooSoon(node) === null && store.indexed(node).length > 0;
  const hasTests = queue.budget.reviews > 0 && (queue.due.some(canTest) || queue.neverTested.some(canTest));
  const firstKnown = [...known].find((node) => queue.ranks.has(node) && canTest({ node })) ?? null;
  return {
    queue,
    cards,
    course: courseOf(sources),
    known,
    firstKnown,
    next: hasTests ? 'drill' : share + fresh.length > 0 ? 'review' : null,
  };
}
