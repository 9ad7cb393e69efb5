import { daysBetween } from '../../core/model/day.ts';
import type { Node } from '../../core/model/node.ts';
import { hasExamDate, scopesOf } from '../../core/plan/scope.ts';
import { type Account, accountOf, type DayFacts } from '../../core/schedule/account.ts';
import { type Queue, queueOf } from '../../core/schedule/queue.ts';
import { TEST_STYLES } from '../../progress/timings.ts';
import { type CardQueue, type CardSources, cardQueueOf } from './card-queue.ts';

/** All the topics and cards that wait, and the account of what to do of them today. */
export interface StudyPlan {
  queue: Queue;
  cards: CardQueue;
  facts: DayFacts;
  account: Account;
}

export function studyPlanOf(sources: CardSources): StudyPlan {
  const { tree, settings, today } = sources;
  const queue = queueOf(tree, settings, today);
  const cards = cardQueueOf(sources);
  const facts = dayFactsOf(sources, cards);
  return { queue, cards, facts, account: accountOf(queue, settings, facts) };
}

function dayFactsOf({ tree, settings, today, totals, stock }: CardSources, cards: CardQueue): DayFacts {
  const exam = hasExamDate(tree, settings)
    ? scopesOf(tree, settings, today).find(({ topics }) => topics.length > 0)
    : undefined;
  const quizzesOf = ({ id }: Node): Iterable<{ day: string; style: string }> =>
    totals.nodes.get(id)?.shares.keys() ?? [];
  return {
    pace: tree.pace,
    cards: cards.supply,
    known: cards.known,
    examIn: exam ? daysBetween(today, exam.date) : null,
    tooSoon: (node) => stock.tooSoon(node),
    wasQuizzed: (node) => [...quizzesOf(node)].some(({ day, style }) => day === today && TEST_STYLES.includes(style)),
    hasQuestions: onceById((node) => stock.canTest(node)),
    hasCards: onceById((node) => stock.mayHaveMemories(node) || stock.catalog.index.tally(node).count > 0),
  };
}

/** Caches `judge` by node id. A plan asks again for each day that it simulates, and passes copies of the nodes. */
function onceById(judge: (node: Node) => boolean): (node: Node) => boolean {
  const judged = new Map<string, boolean>();
  return (node) => {
    const verdict = judged.get(node.id) ?? judge(node);
    judged.set(node.id, verdict);
    return verdict;
  };
}
