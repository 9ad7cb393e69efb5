// One learner's way through one course, a session at a time.

/** Monday, Tuesday, Thursday and Saturday: the default four sessions a week. */
const STUDY_DAYS = [0, 1, 3, 5];
const A_MONDAY = '2026-01-05';
const CHAPTER = 10;

/** A rule says how many new nodes and reviews a session has. */
export const ONE_A_DAY = (core, queue) => {
  const fresh = Math.min(1, queue.frontier.length);
  const rest = queue.budget.minutes - fresh * core.MINUTES_PER_NEW_NODE;
  return { new: fresh, reviews: Math.floor(rest / core.MINUTES_PER_REVIEW) };
};
export const BUDGET = (_, queue) => queue.budget;

/** In chapters of ten, which have no node of their own. A fifth of the nodes need nothing; the others need one or two of the ten before them. */
function nodesOf(core, size, random) {
  const id = (place) => `n${place}`;
  return Array.from({ length: size }, (_, place) => {
    const needs = place === 0 || random() < 0.2 ? 0 : 1 + Math.floor(2 * random());
    const earlier = () => id(place - 1 - Math.floor(random() * Math.min(place, CHAPTER)));
    const fields = { ...core.MISSING_FIELDS, prereqs: [...new Set(Array.from({ length: needs }, earlier))] };
    const path = `kb/chapter-${Math.floor(place / CHAPTER)}/${id(place)}.md`;
    const rest = { aliases: [], order: null, paused: null, examDate: null, properties: {}, text: '', problems: [] };
    return { id: id(place), title: id(place), path, fields, ...rest };
  });
}

/** `order` puts a queue's reviews in the order in which they are done. The weeks in `away` have no session. */
function follow(core, { size, weeks, learner, rule, seed, order = asQueued, away = [], scheduler, ladder_days }) {
  const { DEFAULT_SETTINGS } = core;
  const scheduling = { ...DEFAULT_SETTINGS.scheduling, scheduler, ...(ladder_days && { ladder_days }) };
  const settings = { ...DEFAULT_SETTINGS, scheduling };
  // The course and its hard nodes are drawn first, so every rule meets the same ones.
  const random = core.seeded(seed);
  const nodes = nodesOf(core, size, random);
  const ease = new Map(nodes.map((node) => [node, 2 ** (2 * random() - 1)]));
  const tree = new core.Tree(nodes, []);
  const memories = new Map();
  const end = 7 * weeks;
  let minutes = 0;
  let overdue = 0;
  const queueOn = (now) => {
    const queue = core.queueOf(tree, settings, core.addDays(A_MONDAY, now));
    const firstTests = queue.neverTested.map(({ since }) => core.daysBetween(since, queue.today) - 1);
    overdue = Math.max(overdue, ...firstTests, ...queue.due.map(({ overdueDays }) => overdueDays));
    return queue;
  };

  for (let now = 0; now < end; now++) {
    if (!STUDY_DAYS.includes(now % 7) || away.includes(Math.floor(now / 7))) continue;
    const queue = queueOn(now);
    const share = rule(core, queue);
    for (const { node } of order(queue, scheduling).slice(0, share.reviews)) {
      const result = memories.get(node).test(now, random);
      const tooSoon = core.whyNotDelayed(node.fields, queue.today, scheduling);
      node.fields = core.scoreTest(
        node.fields,
        { result, day: queue.today, confidence: null, tooSoon },
        scheduling,
      ).fields;
      minutes += core.MINUTES_PER_REVIEW;
    }
    for (const node of queue.frontier.slice(0, share.new)) {
      memories.set(node, learner(now, ease.get(node)));
      node.fields = core.study(node.fields, queue.today).fields;
      minutes += core.MINUTES_PER_NEW_NODE;
    }
  }

  const last = queueOn(end);
  const recalledOn = (now) => [...memories.values()].reduce((total, memory) => total + memory.recall(now), 0);
  return {
    started: memories.size,
    backlog: last.due.length + last.neverTested.length,
    overdue,
    mastered: nodes.filter(({ fields }) => fields.status === 'mastered').length,
    recalled: recalledOn(end),
    hours: minutes / 60,
  };
}

function asQueued({ due, neverTested }) {
  return [...due, ...neverTested];
}

/** The mean of each figure over the seeds. */
export function meanOf(core, setup, seeds) {
  const runs = seeds.map((seed) => follow(core, { ...setup, seed }));
  const mean = (key) => runs.reduce((total, run) => total + run[key], 0) / runs.length;
  return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, mean(key)]));
}
