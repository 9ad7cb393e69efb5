import { unpaused } from '../../core/model/branch.ts';
import { isImportedDeck } from '../../core/model/deck.ts';
import { once } from '../../core/once.ts';
import type { Cards } from '../../core/plan/card-load.ts';
import type { Course } from '../../core/plan/play.ts';
import type { CardRecall } from '../../core/plan/readiness.ts';
import { recallOf } from '../../progress/card-memory.ts';
import type { CardSources } from './card-queue.ts';
import { dueDaysOf, lackingFinalOf } from './card-queue.ts';
import { countUnseen } from './new-cards.ts';

/** What a plan starts from, with the learner's cards. */
export function courseOf(sources: CardSources, facts: Course['facts']): Course {
  const { tree, settings, today } = sources;
  return { tree, settings, today, facts, cards: once(() => cardsOf(sources)) };
}

function cardsOf(sources: CardSources): Cards {
  const { tree, stock, settings, totals, today } = sources;
  const scheduled = dueDaysOf(sources);
  const unseen = unpaused(tree).map((node): [string, number] => [node.id, countUnseen(node, stock)]);
  return {
    scheduled,
    unseen: new Map(unseen.filter(([, count]) => count > 0)),
    limits: {
      vault: settings.schedule.new_cards_per_day,
      branches: new Map(
        tree.nodes.flatMap(({ id, newCardsPerDay }) => (newCardsPerDay === null ? [] : [[id, newCardsPerDay]])),
      ),
    },
    metToday: new Map(totals.reviewed.get(today)?.freshIn),
    lackingFinal: lackingFinalOf(sources),
  };
}

export function cardRecallOf({ tree, stock }: CardSources): CardRecall {
  return (node, day) =>
    (stock.mayHaveMemories(node) || isImportedDeck(tree, node) ? stock.indexed(node) : []).map((question) => {
      const memory = stock.memoryOf(question);
      if (memory === undefined) return null;
      // FSRS takes a miss for a fresh start, from which nothing has faded yet.
      return recallOf(memory, day) * (memory.missed ? AFTER_A_MISS : 1);
    });
}

/** The factor on the recall of a card whose last answer was a miss. */
const AFTER_A_MISS = 0.5;
