import { weightOf } from '../model/branch.ts';
import { type Day, daysBetween } from '../model/day.ts';
import { isImportedDeck } from '../model/deck.ts';
import { type Fields, isToLearn, type Node } from '../model/node.ts';
import { ANSWERS_OF_A_TOPIC, chanceRight, learnerRateError, NO_ANSWERS } from '../schedule/accuracy.ts';
import { recallAfter, review } from '../schedule/fsrs.ts';
import { MINUTES_PER_NEW_NODE } from '../schedule/load.ts';
import { memoryOn } from '../schedule/memory.ts';
import { needFinder } from '../schedule/queue.ts';
import type { Course, Play } from './play.ts';
import type { Scope } from './scope.ts';

/** For each stored question of a topic: its chance of recall on that day, or null if it was never asked. */
export type CardRecall = (node: Node, day: Day) => (number | null)[];

export interface Estimate {
  expected: number;
  low: number;
  high: number;
}

/** The share of an exam's questions that the learner would get right today. It is no grade. */
export interface Readiness extends Estimate {
  /** On the exam's day. Null if the plan was not played that far. */
  with_plan: Estimate | null;
  /** How many answers the estimate rests on. */
  answers: number;
  cards_seen: number;
  unstudied: number;
  /** Where an hour gains most: what the topic stands at, and what one sitting of `minutes` adds to the whole. */
  best_gains: { id: string; title: string; expected: number; gain: number; minutes: number }[];
}

/** The margin never falls below this, because an exam's questions differ from the learner's own. */
const LEAST_MARGIN = 0.05;
/** Of a normal distribution, 90% lies within so many standard errors. */
const ERRORS = 1.645;
/** What guessing and general knowledge may get on a topic that was never studied. */
const AT_BEST_UNSTUDIED = 0.25;
/** One sitting on a topic is assumed to close half the distance to this chance of a right answer. */
const WELL_KNOWN = 0.9;
/** So many cards of an imported deck weigh as much as one topic. */
const CARDS_IN_A_TOPIC = 25;
const GAINS_NAMED = 3;

/** The chance of a right answer on a topic, or null if it was never studied. `fields` are as they will be on `day`. */
export function topicChance(
  { tree, settings }: Omit<Course, 'cards' | 'facts'>,
  node: Node,
  fields: Fields,
  day: Day,
  cards: readonly (number | null)[],
): number | null {
  if (isImportedDeck(tree, node))
    return cards.some((recall) => recall !== null) ? mean(cards.map((recall) => recall ?? 0)) : null;
  const own = tree.accuracy.byNode.get(node.id) ?? NO_ANSWERS;
  const seen = cards.filter((recall) => recall !== null);
  const isBegun = !isToLearn(fields) || fields.last_tested !== null || own.total > 0;
  if (!isBegun && seen.length === 0) return null;
  const sinceStudy =
    fields.last_studied && recallAfter(review(null, 0, 'good'), Math.max(0, daysBetween(fields.last_studied, day)));
  const memory = memoryOn(fields, day, settings.scheduling) ?? (seen.length > 0 ? mean(seen) : (sinceStudy ?? 1));
  const byAccuracy = chanceRight(own, tree.accuracy.all, memory);
  if (seen.length === 0) return byAccuracy;
  // The more a topic was quizzed, the more its answers count against what FSRS believes of its cards.
  const trust = own.total / (own.total + ANSWERS_OF_A_TOPIC);
  const ifUnseen = isBegun ? byAccuracy : 0;
  return mean(cards.map((recall) => (recall === null ? ifUnseen : trust * byAccuracy + (1 - trust) * recall)));
}

/** `play` has reached the exam's day. */
export function readinessOf(
  course: Omit<Course, 'cards' | 'facts'>,
  { nodes, date }: Scope,
  cardRecall: CardRecall,
  play: Play | null,
): Readiness {
  const { tree, today } = course;
  const weighed = nodes.map((node) => {
    const cards = cardRecall(node, today);
    const isDeck = isImportedDeck(tree, node);
    return { node, cards, isDeck, weight: weightOf(tree, node) * (isDeck ? cards.length / CARDS_IN_A_TOPIC : 1) };
  });
  const total = weighed.reduce((sum, { weight }) => sum + weight, 0) || 1;
  const topics = weighed.map((topic) => ({
    ...topic,
    share: topic.weight / total,
    now: topicChance(course, topic.node, topic.node.fields, today, topic.cards),
  }));
  const estimate = (chanceOf: (topic: (typeof topics)[number]) => number | null): Estimate => {
    let [expected, studied] = [0, 0];
    for (const topic of topics) {
      const chance = chanceOf(topic);
      expected += topic.share * (chance ?? 0);
      studied += chance === null ? 0 : topic.share;
    }
    const margin = studied * (LEAST_MARGIN + ERRORS * learnerRateError(tree.accuracy.all));
    return {
      expected: shown(expected),
      low: shown(expected - margin),
      high: shown(expected + margin + (1 - studied) * AT_BEST_UNSTUDIED),
    };
  };
  // The plan keeps what is known from fading, and begins new topics. It does not count on the learner getting better.
  const planned = (played: Play): Estimate => {
    const backlog = played.backlogLeft();
    const { retention } = course.settings.scheduling;
    return estimate(({ node, now, isDeck }) => {
      if (isDeck) return deckAfterPlan(cardRecall(node, date), played.unseenIn([node]), retention, backlog);
      const fields = played.fieldsOf(node);
      if (fields === node.fields) return topicChance(course, node, fields, date, cardRecall(node, date));
      return Math.max(now ?? 0, topicChance(course, node, fields, date, []) ?? 0);
    });
  };
  const needsOf = needFinder(tree);
  const gains = topics.flatMap(({ node, share, now, isDeck }) => {
    if (isDeck || (now === null && needsOf(node).length > 0)) return [];
    const rise = now === null ? chanceRight(NO_ANSWERS, tree.accuracy.all, 1) : (WELL_KNOWN - now) / 2;
    const minutes = tree.pace.testMinutes + (now === null ? MINUTES_PER_NEW_NODE : tree.pace.testMinutes);
    return rise * share > 0
      ? { id: node.id, title: node.title, expected: shown(now ?? 0), gain: rise * share, minutes }
      : [];
  });
  return {
    ...estimate(({ now }) => now),
    with_plan: play && planned(play),
    answers: nodes.reduce((sum, { id }) => sum + (tree.accuracy.byNode.get(id)?.total ?? 0), 0),
    cards_seen: topics.reduce((sum, { cards }) => sum + cards.filter((recall) => recall !== null).length, 0),
    unstudied: topics.filter(({ now, isDeck }) => now === null && !isDeck).length,
    best_gains: gains
      .sort((a, b) => b.gain / b.minutes - a.gain / a.minutes)
      .slice(0, GAINS_NAMED)
      .map((topic) => ({ ...topic, gain: Math.round(1000 * topic.gain) / 1000 })),
  };
}

/**
 * The chance of a right answer on a deck at its exam. Reviews hold each card that is met at `retention` or above, but
 * for the share `backlog` that they do not get to. `cards` are the recalls on the day without any more study.
 */
function deckAfterPlan(
  cards: readonly (number | null)[],
  unmet: number,
  retention: number,
  backlog: number,
): number | null {
  if (cards.length <= unmet) return null;
  const kept = cards.map((recall) =>
    recall === null ? retention : recall + (1 - backlog) * Math.max(0, retention - recall),
  );
  return mean(kept) - (unmet * retention) / cards.length;
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function shown(share: number): number {
  return Math.round(100 * Math.min(1, Math.max(0, share))) / 100;
}
