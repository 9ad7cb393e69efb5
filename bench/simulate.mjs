// Simulates learners who follow the real queue, budget, scoring and schedulers, and prints Markdown tables.
// The seeds are fixed, so every run gives the same figures. docs/planning.md has the method.
import { core } from './simulation/core.mjs';
import { BUDGET, meanOf, ONE_A_DAY } from './simulation/course.mjs';
import { LEARNERS } from './simulation/learners.mjs';

/** The budget was tuned on the half-life learner with seeds 1 to 10. Keep these for judging it. */
const SEEDS = Array.from({ length: 20 }, (_, place) => 101 + place);
const COURSES = [
  { name: '60 nodes, 12 weeks', size: 60, weeks: 12, holiday: [7, 8, 9] },
  { name: '300 nodes, 52 weeks', size: 300, weeks: 52, holiday: [44, 45, 46, 47] },
];
const RULES = {
  'one a day': { rule: ONE_A_DAY, scheduler: 'ladder' },
  'one a day, oldest first': { rule: ONE_A_DAY, scheduler: 'ladder', order: oldestFirst },
  'budget, ladder': { rule: BUDGET, scheduler: 'ladder' },
  'budget, long ladder': { rule: BUDGET, scheduler: 'ladder', ladder_days: [1, 3, 7, 16, 35, 80, 180] },
  'budget, FSRS': { rule: BUDGET, scheduler: 'fsrs' },
};
const ORDERS = { 'lowest recall first': byRecall(1), 'highest recall first': byRecall(-1) };
const HEADINGS = ['Started', 'Backlog', 'Most days overdue', 'Mastered', 'Recalled', 'Hours'];

/** A first test takes its turn among the reviews, as if due on the day after the study. */
function oldestFirst({ due, neverTested, today }) {
  const firstTests = neverTested.map(({ node, since }) => ({ node, overdueDays: core.daysBetween(since, today) - 1 }));
  return [...due, ...firstTests].sort((a, b) => b.overdueDays - a.overdueDays);
}

function byRecall(direction) {
  return ({ due, neverTested, today }, scheduling) => {
    const recall = ({ node }) => core.recallOn(node.fields, today, scheduling);
    return [...due.toSorted((a, b) => direction * (recall(a) - recall(b))), ...neverTested];
  };
}

function printTable(title, setups, learners) {
  const line = (cells) => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n${title}\n`);
  line(['Learner', 'Rule', ...HEADINGS]);
  line(['---', '---', ...HEADINGS.map(() => '---:')]);
  for (const learner of learners) {
    for (const [name, setup] of Object.entries(setups)) {
      const means = meanOf(core, { ...setup, learner: LEARNERS[learner] }, SEEDS);
      line([learner, name, ...Object.values(means).map((mean) => mean.toFixed(1))]);
    }
  }
}

function each(named, setupOf) {
  return Object.fromEntries(Object.entries(named).map(([name, one]) => [name, setupOf(one)]));
}

console.log(`A simulation. Means of ${SEEDS.length} seeds, at 4 sessions of 45 minutes a week.`);
for (const course of COURSES) {
  const setups = each(RULES, (rule) => ({ ...course, ...rule }));
  printTable(course.name, setups, Object.keys(LEARNERS));
}
for (const course of COURSES) {
  const forgetting = ['half-life', 'traces'];
  const away = each(ORDERS, (order) => ({ ...course, ...RULES['budget, FSRS'], order, away: course.holiday }));
  printTable(`${course.name}: the budget on FSRS, with ${course.holiday.length} weeks away`, away, forgetting);
  const behind = each(ORDERS, (order) => ({ ...course, rule: ONE_A_DAY, scheduler: 'fsrs', order }));
  printTable(`${course.name}: one a day on FSRS, always behind`, behind, forgetting);
}
