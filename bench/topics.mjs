// @ts-check
// Replays students' quiz answers through src/core/schedule/accuracy.ts, and prints how well it predicted each.
// npm run bench -- topics <answers.csv>, with the columns user_id, sequence_id (the topic), log_id (seconds) and correct.
import fs from 'node:fs';
import { parse } from 'csv-parse/sync';
import { core } from './tools/load-core.mjs';
import { logLoss, stop } from './tools/report.mjs';

/** @typedef {{correct: number, total: number}} Tally */
/** @typedef {{tally: Tally, memory: ReturnType<typeof core.review>, day: number}} Topic */

const [file] = process.argv.slice(2);
if (file === undefined || !fs.existsSync(file)) stop('Give the answers: npm run bench -- topics <answers.csv>');

/** @type {Record<string, string>[]} */
const rows = parse(fs.readFileSync(file), { columns: true, bom: true, skip_empty_lines: true });
/** @type {Map<string, Map<number, Map<string, Tally>>>} By student, day and topic. Only full marks are right. */
const sittings = new Map();
for (const { user_id = '', sequence_id = '', log_id, correct } of rows.sort(
  (a, b) => Number(a.log_id) - Number(b.log_id),
)) {
  const day = Math.floor(Number(log_id) / 86_400);
  const days = sittings.get(user_id) ?? new Map();
  const topics = days.get(day) ?? new Map();
  sittings.set(user_id, days.set(day, topics));
  topics.set(sequence_id, sum(topics.get(sequence_id), { correct: Number(Number(correct) === 1), total: 1 }));
}

/** @type {(one: Tally | undefined, other: Tally) => Tally} */
function sum(one, other) {
  return { correct: (one?.correct ?? 0) + other.correct, total: (one?.total ?? 0) + other.total };
}

/** @type {{ours: number, fsrs: number, recalled: boolean}[]} */
const answers = [];
for (const days of sittings.values()) {
  /** @type {Map<string, Topic>} */
  const known = new Map();
  let all = core.NO_ANSWERS;
  for (const [day, topics] of days) {
    // Nothing of a day is used to predict that day.
    const before = all;
    for (const [name, tally] of topics) {
      const topic = known.get(name);
      const fsrs = topic ? core.recallAfter(topic.memory, day - topic.day) : 0;
      for (let answer = 0; topic && answer < tally.total; answer++) {
        answers.push({ ours: core.chanceRight(topic.tally, before, fsrs), fsrs, recalled: answer < tally.correct });
      }
      const rating = core.ratingOf(`${tally.correct}/${tally.total}`, core.DEFAULT_SETTINGS.scheduling);
      const memory = core.review(topic?.memory ?? null, day - (topic?.day ?? day), rating);
      known.set(name, { tally: sum(topic?.tally, tally), memory, day });
      all = sum(all, tally);
    }
  }
}
if (answers.length === 0) stop(`${file} has no topic that was answered on two days, so nothing can be predicted.`);

const rate = answers.filter(({ recalled }) => recalled).length / answers.length;
/** @type {(chanceOf: (answer: (typeof answers)[number]) => number) => string} */
const lossOf = (chanceOf) =>
  logLoss(answers.map((answer) => ({ chance: chanceOf(answer), recalled: answer.recalled })));
console.log(`${answers.length} answers of ${sittings.size} students came after an earlier day's on the same topic`);
console.log(`log loss ${lossOf(({ ours }) => ours)} from accuracy and memory, as recall and readiness are`);
console.log(`log loss ${lossOf(({ fsrs }) => fsrs)} from FSRS on the topic alone`);
console.log(`a constant guess gives ${lossOf(() => rate)}`);
