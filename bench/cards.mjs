// @ts-check
// Times a day's review in a vault of 20,000 imported cards, and weighs its evidence. It fails if a target is missed.
// With a folder as its argument, it makes the vault there and keeps it, for a profiler.
import fs from 'node:fs';
import { join } from 'node:path';
import { TODAY } from './make-vault.mjs';
import { vaultWithDeck } from './tools/anki-deck.mjs';
import { core } from './tools/load-core.mjs';
import { BARE_NODE, lstack, run } from './tools/programs.mjs';
import { inMb, inMs, printHardware, printTable, times, whole } from './tools/report.mjs';
import { inScratch } from './tools/scratch.mjs';
import { ask, movesIn, serving } from './tools/server.mjs';
import { compare, median, msOf } from './tools/timing.mjs';

/** @typedef {import('./tools/anki-deck.mjs').Day} Day */
/** @typedef {{quiz: string, text: string}} Sat */

const CARDS = 20_000;
const CARDS_A_DAY = 200;
const DAYS = 365;
const LONG_RUN = 300;
/** A grade's time is the median of so many in a row. */
const GRADES_TIMED = 20;
const RIGHT = 0.85;
const PAIRS = 9;
const MOST = { due: 10, start: 12, gradeMs: 50, yearMb: 50 };

/** @type {string[][]} */
const rows = [];

/** @type {(work: string, cells: string[], target: string, isMet: boolean) => void} */
function report(work, [time = '', figure = ''], target, isMet) {
  rows.push([work, time, figure, target, isMet ? 'met' : 'missed']);
  if (!isMet) process.exitCode = 1;
}

/** @type {(root: string, day: Day, when: string) => Promise<void>} */
async function timeCommands(root, day, when) {
  const start = ['proctor', 'start', '--style', 'review'];
  for (const [command, most] of /** @type {const} */ ([
    [['due'], MOST.due],
    [start, MOST.start],
  ])) {
    const { ms, ratio } = await compare(
      root,
      { program: lstack([...command, '--json'], day), baseline: BARE_NODE },
      PAIRS,
    );
    report(`\`${command.join(' ')}\`, ${when}`, [inMs(ms), times(ratio)], `${most}× bare Node`, ratio <= most);
  }
}

/**
 * Sits a review in the page, repeats included. Gives the time from each grade to the next card.
 * @type {(url: string, count: number) => Promise<{quiz: string, grades: number[]}>}
 */
async function sit(url, count) {
  const random = core.seeded(count);
  let moves = movesIn(await ask(`${url}/quiz/start`, { style: 'review', count: String(count), seed: '1' }));
  const quiz = moves[0]?.quiz ?? '';
  /** @type {(key: string, value: string) => Promise<void>} */
  const press = async (key, value) => {
    const move = moves.find((one) => one[key] === value);
    if (move === undefined) throw new Error(`The page offers no ${value}.`);
    moves = movesIn(await ask(`${url}/quiz/step`, move));
  };
  const grades = [];
  while (moves.some(({ move }) => move === 'reveal')) {
    await press('move', 'reveal');
    grades.push(await msOf(() => press('rating', random() < RIGHT ? 'good' : 'again')));
  }
  if (grades.length < count) throw new Error(`The review ended after ${grades.length} of ${count} cards.`);
  return { quiz, grades };
}

/**
 * Gives a day's evidence, and leaves none in the vault.
 * @type {(root: string, day: Day) => Promise<Sat>}
 */
function timePage(root, day) {
  const folder = join(root, 'log/evidence');
  const [imported] = fs.readdirSync(folder).sort();
  return serving(root, day, async (url) => {
    const { grades } = await sit(url, LONG_RUN);
    for (const card of [GRADES_TIMED, LONG_RUN]) {
      const ms = median(grades.slice(card - GRADES_TIMED, card));
      report(`From a grade to the next card, at card ${card}`, [inMs(ms)], inMs(MOST.gradeMs), ms < MOST.gradeMs);
    }
    const { quiz } = await sit(url, CARDS_A_DAY);
    run(root, lstack(['proctor', 'finish'], day));
    const text = fs.readFileSync(join(folder, `${quiz}.jsonl`), 'utf8');
    for (const name of fs.readdirSync(folder)) if (name !== imported) fs.rmSync(join(folder, name));
    return { quiz, text };
  });
}

/**
 * The review that was really sat, again on each day after `first`, with the deck's cards in turn.
 * @type {(root: string, first: Day, model: Sat) => void}
 */
function writeYear(root, first, model) {
  const { tree, store } = core.openQuestions(core.openVault({ root, now: new Date() }));
  const questions = core.shuffled(
    tree.nodes.flatMap((node) => store.deck(node)),
    core.seeded(1),
  );
  let [asked, events] = [0, 0];
  for (let passed = 1; passed <= DAYS; passed += 1) {
    const day = core.addDays(first, passed);
    const quiz = `${day.replaceAll('-', '')}T180000000Z-00000000`;
    const lines = model.text
      .replaceAll(model.quiz, quiz)
      .trimEnd()
      .split('\n')
      .map((line, place) => {
        const at = new Date(Date.parse(`${day}T18:00Z`) + place * 5000).toISOString();
        const event = { ...JSON.parse(line), id: (events++).toString(16).padStart(16, '0'), at, day };
        for (const item of event.items ?? []) item.question = questions[asked++ % questions.length];
        return `${JSON.stringify(event)}\n`;
      });
    fs.writeFileSync(join(root, `log/evidence/${quiz}.jsonl`), lines.join(''));
  }
}

/** @type {(folder: string) => Promise<void>} */
async function measure(folder) {
  const today = core.day(TODAY);
  const first = core.addDays(today, -DAYS - 1);
  const { root } = await vaultWithDeck(folder, first, { cards: CARDS, newShare: 0, lastUsed: core.addDays(first, -3) });
  await timeCommands(root, first, 'just imported');
  const model = await timePage(root, first);
  const bytes = Buffer.byteLength(model.text);
  const mb = (bytes * DAYS) / 2 ** 20;
  const year = `A year's evidence, at ${whole(bytes)} bytes for a day's ${CARDS_A_DAY} cards`;
  report(year, ['', inMb(mb)], inMb(MOST.yearMb), mb < MOST.yearMb);
  writeYear(root, first, model);
  await timeCommands(root, today, 'after that year');
  printTable(`${whole(CARDS)} cards with history`, ['Work', 'Time', 'Ratio or size', 'At most', 'Result'], rows);
}

printHardware();
await inScratch(measure, process.argv[2]);
