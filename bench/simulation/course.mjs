// @ts-check
// One learner's way through one course, a session at a time.
import { core } from '../tools/load-core.mjs';

/** @typedef {import('../tools/core.ts').Node} Node */
/** @typedef {import('../tools/core.ts').Queue} Queue */
/** @typedef {import('../tools/core.ts').Settings} Settings */
/** @typedef {Settings['scheduling']} Scheduling */
/** @typedef {(queue: Queue, settings: Settings) => {new: number, reviews: number}} Rule How many new nodes and reviews a session has. */
/** @typedef {(queue: Queue, scheduling: Scheduling) => {node: Node}[]} Order The reviews, as they are done. */
/** @typedef {{rule: Rule, scheduler: Scheduling['scheduler'], order?: Order, ladder_days?: Scheduling['ladder_days']}} Policy */
/** @typedef {Policy & {size: number, weeks: number, away?: number[]}} Setup The weeks in `away` have no session. */
/** @typedef {import('./learners.mjs').Learner} Learner */

/** Monday, Tuesday, Thursday and Saturday: the default four sessions a week. */
const STUDY_DAYS = [0, 1, 3, 5];
const A_MONDAY = core.day('2026-01-05');
const CHAPTER = 10;

/** @type {Rule} */
export const ONE_A_DAY = (queue, { schedule }) => {
  const fresh = Math.min(1, queue.frontier.length);
  const rest = schedule.minutes_per_session - fresh * core.MINUTES_PER_NEW_NODE;
  return { new: fresh, reviews: Math.floor(rest / core.USUAL_PACE.testMinutes) };
};

/** @type {Rule} */
export const BUDGET = (queue, settings) => {
  const account = core.accountOf(queue, settings, {
    pace: core.USUAL_PACE,
    cards: { onTime: 0, overdue: 0, fresh: 0, freshThisMorning: 0, final: 0, done: 0, laterDay: null },
    examIn: null,
    known: new Set(),
    tooSoon: ({ fields }) => core.tooSoonOf(fields, queue.today, settings.scheduling),
    wasQuizzed: () => false,
    hasQuestions: () => true,
    hasCards: () => false,
  });
  return { new: core.topicsIn(account, 'new_topics').length, reviews: core.topicsIn(account, 'tests').length };
};

/**
 * In chapters of ten, which have no node of their own. A fifth of the nodes need nothing; the others need one or two
 * of the ten before them.
 * @type {(size: number, random: () => number) => Node[]}
 */
function nodesOf(size, random) {
  /** @type {(place: number) => string} */
  const id = (place) => `n${place}`;
  return Array.from({ length: size }, (_, place) => {
    const needs = place === 0 || random() < 0.2 ? 0 : 1 + Math.floor(2 * random());
    /** @type {() => string} */
    const earlier = () => id(place - 1 - Math.floor(random() * Math.min(place, CHAPTER)));
    const fields = { ...core.MISSING_FIELDS, prereqs: [...new Set(Array.from({ length: needs }, earlier))] };
    const path = `kb/chapter-${Math.floor(place / CHAPTER)}/${id(place)}.md`;
    const rest = {
      aliases: [],
      order: null,
      paused: null,
      examDate: null,
      newCardsPerDay: null,
      properties: {},
      problems: [],
    };
    const { layout } = core.DEFAULT_SETTINGS;
    const area = layout.areaOf(path);
    return { id: id(place), title: id(place), path, fields, text: '', bodyStart: 0, layout, area, ...rest };
  });
}

/** @type {(setup: Setup, learner: Learner, seed: number) => Record<string, number>} */
function follow({ size, weeks, rule, order = asQueued, away = [], scheduler, ladder_days }, learner, seed) {
  const { DEFAULT_SETTINGS } = core;
  const scheduling = { ...DEFAULT_SETTINGS.scheduling, scheduler, ...(ladder_days && { ladder_days }) };
  const settings = { ...DEFAULT_SETTINGS, scheduling };
  // The course and its hard nodes are drawn first, so every rule meets the same ones.
  const random = core.seeded(seed);
  const nodes = nodesOf(size, random);
  const ease = new Map(nodes.map((node) => [node, 2 ** (2 * random() - 1)]));
  const tree = new core.Tree(nodes, []);
  const memories = new Map();
  const end = 7 * weeks;
  let minutes = 0;
  let overdue = 0;
  /** @type {(now: number) => Queue} */
  const queueOn = (now) => {
    const queue = core.queueOf(tree, settings, core.addDays(A_MONDAY, now));
    const firstTests = queue.neverTested.map(({ since }) => core.daysBetween(since ?? queue.today, queue.today) - 1);
    overdue = Math.max(overdue, ...firstTests, ...queue.due.map(({ overdueDays }) => overdueDays));
    return queue;
  };

  for (let now = 0; now < end; now++) {
    if (!STUDY_DAYS.includes(now % 7) || away.includes(Math.floor(now / 7))) continue;
    const queue = queueOn(now);
    const share = rule(queue, settings);
    for (const { node } of order(queue, scheduling).slice(0, share.reviews)) {
      const result = memories.get(node).test(now, random);
      const tooSoon = core.whyNotDelayed(node.fields, queue.today, scheduling);
      node.fields = core.scoreTest(
        node.fields,
        { result, day: queue.today, confidence: null, tooSoon },
        scheduling,
      ).fields;
      minutes += core.USUAL_PACE.testMinutes;
    }
    for (const node of queue.frontier.slice(0, share.new)) {
      memories.set(node, learner(now, ease.get(node) ?? 1));
      node.fields = core.study(node.fields, queue.today).fields;
      minutes += core.MINUTES_PER_NEW_NODE;
    }
  }

  const last = queueOn(end);
  return {
    started: memories.size,
    backlog: last.due.length + last.neverTested.length,
    overdue,
    mastered: nodes.filter(({ fields }) => fields.status === 'mastered').length,
    recalled: [...memories.values()].reduce((total, memory) => total + memory.recall(end), 0),
    hours: minutes / 60,
  };
}

/** @type {Order} */
function asQueued({ due, neverTested }) {
  return [...due, ...neverTested];
}

/**
 * The mean of each figure over the seeds.
 * @type {(setup: Setup, learner: Learner, seeds: number[]) => number[]}
 */
export function meansOf(setup, learner, seeds) {
  const runs = seeds.map((seed) => follow(setup, learner, seed));
  return Object.keys(runs[0] ?? {}).map((key) => runs.reduce((total, run) => total + (run[key] ?? 0), 0) / runs.length);
}
