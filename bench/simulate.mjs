// @ts-check
// Simulates learners who follow the real queue, budget, scoring and schedulers, and prints Markdown tables.
// The seeds are fixed, so every run gives the same figures. docs/internals/simulation.md has the method.

import { BUDGET, meansOf, ONE_A_DAY } from './simulation/course.mjs';
import { LEARNERS } from './simulation/learners.mjs';
import { core } from './tools/load-core.mjs';
import { printTable } from './tools/report.mjs';

/** @typedef {import('./simulation/course.mjs').Order} Order */
/** @typedef {import('./simulation/course.mjs').Policy} Policy */
/** @typedef {import('./simulation/course.mjs').Setup} Setup */

/** The budget was tuned on the half-life learner with seeds 1 to 10. Keep these for judging it. */
const SEEDS = Array.from({ length: 20 }, (_, place) => 101 + place);
const COURSES = [
  { name: '60 nodes, 12 weeks', size: 60, weeks: 12, holiday: [7, 8, 9] },
  { name: '300 nodes, 52 weeks', size: 300, weeks: 52, holiday: [44, 45, 46, 47] },
];
/** @type {Record<string, Policy>} */
const RULES = {
  'one a day': { rule: ONE_A_DAY, scheduler: 'ladder' },
  'one a day, oldest first': { rule: ONE_A_DAY, scheduler: 'ladder', order: oldestFirst },
  'budget, ladder': { rule: BUDGET, scheduler: 'ladder' },
  'budget, long ladder': { rule: BUDGET, scheduler: 'ladder', ladder_days: [1, 3, 7, 16, 35, 80, 180] },
  'budget, FSRS': { rule: BUDGET, scheduler: 'fsrs' },
};
const ORDERS = { 'lowest recall first': byRecall(1), 'highest recall first': byRecall(-1) };
const HEADINGS = ['Started', 'Backlog', 'Most days overdue', 'Mastered', 'Recalled', 'Hours'];

/**
 * A first test takes its turn among the reviews, as if due on the day after the study.
 * @type {Order}
 */
function oldestFirst({ due, neverTested, today }) {
  const firstTests = neverTested.map(({ node, since }) => ({
    node,
    overdueDays: core.daysBetween(since ?? today, today) - 1,
  }));
  return [...due, ...firstTests].sort((a, b) => b.overdueDays - a.overdueDays);
}

/** @type {(direction: number) => Order} */
function byRecall(direction) {
  return ({ due, neverTested, today }, scheduling) => {
    /** @type {(review: ReturnType<Order>[number]) => number} */
    const recall = ({ node }) => core.memoryOn(node.fields, today, scheduling) ?? 0;
    return [...due.toSorted((a, b) => direction * (recall(a) - recall(b))), ...neverTested];
  };
}

/** @type {(title: string, setups: Record<string, Setup>, learners: string[]) => void} */
function simulate(title, setups, learners) {
  const rows = Object.entries(LEARNERS)
    .filter(([who]) => learners.includes(who))
    .flatMap(([who, learner]) =>
      Object.entries(setups).map(([rule, setup]) => {
        return [who, rule, ...meansOf(setup, learner, SEEDS).map((mean) => mean.toFixed(1))];
      }),
    );
  printTable(title, ['Learner', 'Rule', ...HEADINGS], rows, 2);
}

/** @type {<One>(named: Record<string, One>, setupOf: (one: One) => Setup) => Record<string, Setup>} */
function each(named, setupOf) {
  return Object.fromEntries(Object.entries(named).map(([name, one]) => [name, setupOf(one)]));
}

console.log(`A simulation. Means of ${SEEDS.length} seeds, at 4 sessions of 45 minutes a week.`);
for (const course of COURSES) {
  const setups = each(RULES, (rule) => ({ ...course, ...rule }));
  simulate(course.name, setups, Object.keys(LEARNERS));
}
for (const course of COURSES) {
  const forgetting = ['half-life', 'traces'];
  const away = each(ORDERS, (order) => ({ ...course, rule: BUDGET, scheduler: 'fsrs', order, away: course.holiday }));
  simulate(`${course.name}: the budget on FSRS, with ${course.holiday.length} weeks away`, away, forgetting);
  const behind = each(ORDERS, (order) => ({ ...course, rule: ONE_A_DAY, scheduler: 'fsrs', order }));
  simulate(`${course.name}: one a day on FSRS, always behind`, behind, forgetting);
}
