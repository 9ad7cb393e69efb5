// @ts-check
// Times the everyday commands on generated vaults, and sets them against their targets.
// Options: --sizes 200,1000 and --pairs 3.
import fs from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { HEADERS, makeVault } from './make-vault.mjs';
import { printTargets } from './targets.mjs';
import { BARE_NODE, forgetCode, lstack, reading, replyOf, run } from './tools/programs.mjs';
import { inMb, inMs, printHardware, printTable, stop, times, whole } from './tools/report.mjs';
import { inScratch } from './tools/scratch.mjs';
import { compare } from './tools/timing.mjs';

/** @typedef {import('./make-vault.mjs').Headers} Headers */
/** @typedef {import('./tools/timing.mjs').Work} Work */
/** @typedef {import('./targets.mjs').Result} Result */

const FLOOR = reading('kb');
/** Under this many nodes, the floor is little more than Node's start, so the baseline is bare Node. */
const SMALL = 1000;

/** @type {(option: string, text: string) => number} */
const countIn = (option, text) =>
  /^[1-9]\d*$/.test(text) ? Number(text) : stop(`${option} takes whole numbers above 0, not "${text}".`);

/** @type {(root: string, baseline: string[]) => Record<string, Work>} */
function wholeVaultWork(root, baseline) {
  const build = lstack(['build']);
  /** @type {{written: string[]}} */
  const { written } = JSON.parse(replyOf(root, build));
  /** @type {() => void} */
  const removeViews = () => {
    for (const path of written) fs.rmSync(join(root, path));
  };
  return {
    'first `build`': { program: build, baseline, prepare: removeViews },
    '`build`': { program: build, baseline },
    '`lint`': { program: lstack(['lint']), baseline },
    'cold `lint`': { program: lstack(['lint']), baseline, prepare: () => forgetCode('lint') },
    '`due --json`': { program: lstack(['due', '--json']), baseline },
  };
}

/**
 * The quiz's file is put back before each run, so that every run takes the same step and writes it.
 * @type {(root: string, course: string) => Record<string, Work>}
 */
function quizWork(root, course) {
  const start = lstack(['proctor', 'start', course, '--no-fresh', '--count', '20', '--seed', '1']);
  const file = join(root, `log/evidence/${JSON.parse(replyOf(root, start)).quiz}.jsonl`);
  /** @type {(...args: string[]) => Work} */
  const stepFromHere = (...args) => {
    const before = fs.readFileSync(file);
    const program = lstack(['proctor', ...args, '--json']);
    run(root, program);
    return { program, baseline: BARE_NODE, prepare: () => fs.writeFileSync(file, before) };
  };
  const answer = ['answer', 'a guess', '--confidence', '2'];
  const first = { '`proctor next`': stepFromHere('next'), 'first `proctor answer`': stepFromHere(...answer) };
  for (const step of [['grade', 'incorrect'], ['next']]) run(root, lstack(['proctor', ...step]));
  return { ...first, '`proctor answer`': stepFromHere(...answer) };
}

/** @type {(root: string, nodes: number, headers: Headers, pairs: number) => Promise<Result[]>} */
async function measure(root, nodes, headers, pairs) {
  const [course] = makeVault(root, { nodes, headers });
  /** @type {Result[]} */
  const results = [];
  /** @type {(works: Record<string, Work>) => Promise<void>} */
  const take = async (works) => {
    for (const [name, work] of Object.entries(works)) {
      const against = work.baseline === FLOOR ? 'the floor' : 'bare Node';
      results.push({ name, nodes, headers, against, ...(await compare(root, work, pairs)) });
    }
  };
  await take(wholeVaultWork(root, nodes < SMALL ? BARE_NODE : FLOOR));
  await take(quizWork(root, course?.id ?? ''));
  return results;
}

/** @type {(result: Result) => string[]} */
function rowOf({ name, headers, against, ms, baselineMs, ratio, mb, baselineMb }) {
  return [name, headers, against, inMs(ms), inMs(baselineMs), times(ratio), inMb(mb), times(mb / baselineMb)];
}

const { values } = parseArgs({
  options: { sizes: { type: 'string', default: '200,1000,10000,100000' }, pairs: { type: 'string' } },
});
const sizes = values.sizes.split(',').map((size) => countIn('--sizes', size));
const pairs = values.pairs === undefined ? undefined : countIn('--pairs', values.pairs);

printHardware();
const all = [];
for (const nodes of sizes) {
  const runs = pairs ?? (nodes > 10_000 ? 3 : 9);
  const results = [];
  for (const headers of HEADERS) results.push(...(await inScratch((root) => measure(root, nodes, headers, runs))));
  const headings = ['Work', 'Headers', 'Baseline', 'Time', "Baseline's", 'Ratio', 'Peak memory', 'Ratio'];
  printTable(`${whole(nodes)} nodes, medians of ${runs} pairs`, headings, results.map(rowOf), 3);
  all.push(...results);
}
printTargets(all);
