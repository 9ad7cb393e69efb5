// @ts-check
// Simulated learners take a placement on maps of 60 topics, through the product's own rule.
import { core } from './tools/load-core.mjs';
import { printTable } from './tools/report.mjs';

const TOPICS = 60;
const SLIP = 0.1;
const GUESS = 0.2;
const [FIRST_SEED, LEARNERS] = [Number(process.argv[2] ?? 1001), Number(process.argv[3] ?? 30)];

/** @typedef {(topic: number, random: () => number) => number[]} Shape The earlier topics that a topic needs. */

/** @type {(topic: number, within: number, random: () => number) => number} */
const earlier = (topic, within, random) => topic - 1 - Math.floor(random() * Math.min(topic, within));

/** @type {Record<string, Shape>} */
const SHAPES = {
  'one chain': (topic) => (topic === 0 ? [] : [topic - 1]),
  'four chains': (topic) => (topic < 4 ? [] : [topic - 4]),
  diamonds: (topic) => (topic === 0 ? [] : topic % 3 === 0 ? [topic - 1, topic - 2] : [topic - (topic % 3)]),
  course: (topic, random) => (topic === 0 ? [] : [earlier(topic, 6, random), earlier(topic, 6, random)]),
  'binary tree': (topic) => (topic === 0 ? [] : [Math.floor((topic - 1) / 2)]),
  'loose, with many roots': (topic, random) =>
    topic === 0 || random() < 0.2 ? [] : [earlier(topic, TOPICS, random), earlier(topic, TOPICS, random)],
  'no prerequisites': () => [],
};

/**
 * The learner has learnt from none to all of the topics, each time a random one of those that were ready.
 * @type {(needs: number[][], random: () => number) => Set<number>}
 */
function knownTopics(needs, random) {
  const known = new Set();
  for (let left = Math.floor(random() * (TOPICS + 1)); left > 0; left -= 1) {
    const ready = [...needs.keys()].filter(
      (topic) => !known.has(topic) && needs[topic]?.every((need) => known.has(need)),
    );
    known.add(ready[Math.floor(random() * ready.length)]);
  }
  return known;
}

/** @type {(shape: Shape, seed: number) => number[]} */
function place(shape, seed) {
  const random = core.seeded(seed);
  const needs = Array.from({ length: TOPICS }, (_, topic) => shape(topic, random));
  const known = knownTopics(needs, random);
  /** @type {{buildsOn: number[], right: number, missed: number, left: number}[]} */
  const map = [];
  for (const direct of needs) {
    const buildsOn = [...new Set(direct.flatMap((need) => [need, ...(map[need]?.buildsOn ?? [])]))];
    map.push({ buildsOn, right: 0, missed: 0, left: core.QUESTIONS_PER_TOPIC });
  }
  for (let asked = 0; ; asked += 1) {
    const { next, placed } = core.placementOf(map, core.DEFAULT_SETTINGS.scheduling.pass_threshold);
    const topic = map[next ?? -1];
    if (next === null || topic === undefined || asked === core.mostQuestions(map)) {
      const tooHigh = [...placed].filter((index) => !known.has(index)).length;
      const tooLow = [...known].filter((index) => !placed.has(index)).length;
      return [(100 * (TOPICS - tooHigh - tooLow)) / TOPICS, tooHigh, tooLow, asked];
    }
    topic.left -= 1;
    topic[random() < (known.has(next) ? 1 - SLIP : GUESS) ? 'right' : 'missed'] += 1;
  }
}

const rows = Object.entries(SHAPES).map(([name, shape]) => {
  const runs = Array.from({ length: LEARNERS }, (_, learner) => place(shape, FIRST_SEED + learner));
  const columns = [0, 1, 2, 3].map((column) => runs.map((run) => run[column] ?? 0));
  const means = columns.map((values) => (values.reduce((sum, value) => sum + value, 0) / LEARNERS).toFixed(1));
  return [name, ...means, String(Math.max(...(columns[3] ?? [])))];
});
printTable(
  `${TOPICS} topics, ${LEARNERS} learners a map`,
  ['Map', 'Right, %', 'Placed but unknown', 'Known but not placed', 'Questions', 'Most questions'],
  rows,
);
