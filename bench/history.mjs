// @ts-check
// Times commands over 100,000 answers in 5,000 evidence files.
// With a folder as its argument, it makes the vaults there and keeps them, for a profiler.
import fs from 'node:fs';
import { join } from 'node:path';
import { makeEmptyVault } from './make-vault.mjs';
import { BARE_NODE, lstack, reading, replyOf } from './tools/programs.mjs';
import { inMs, printHardware, printTable, times, whole } from './tools/report.mjs';
import { inScratch } from './tools/scratch.mjs';
import { compare } from './tools/timing.mjs';

const QUIZZES = 5000;
const ANSWERS = 20;
const NODES = 200;
const QUIZZES_A_DAY = 5;
const PAIRS = 5;
const TARGET = 3;
const STARTS = [
  ['topic-001'],
  ['topic-001', '--practice'],
  ...['flash', 'drill', 'unit', 'exam', 'dojo'].map((style) => ['--style', style]),
];
const FIRST_DAY = '2024-01-01';
const CHECKPOINT = '.lstack/state/totals.bin';

/** @type {(index: number) => string} */
const idOf = (index) => `topic-${String(index % NODES).padStart(3, '0')}`;

/** @type {(vault: string) => void} */
function makeVault(vault) {
  makeEmptyVault(vault);
  for (let index = 0; index < NODES; index += 1) {
    const id = idOf(index);
    const cards = Array.from({ length: ANSWERS }, (_, n) => `What does step ${n} of ${id} keep true?::the order`);
    const header = `---\ntitle: ${id}\nkind: concept\nstatus: learning\nlast_studied: 2023-12-01\n---`;
    fs.writeFileSync(
      join(vault, `kb/${id}.md`),
      `${header}\n# ${id}\n\n## Cards\n#flashcards\n\n${cards.join('\n\n')}\n`,
    );
  }
  const bank = Array.from({ length: ANSWERS }, (_, n) => ({
    id: `item-${n}`,
    node: idOf(NODES - 1),
    type: 'true_false',
    question: `Step ${n} keeps the order.`,
    answer: true,
  }));
  fs.mkdirSync(join(vault, 'problems/bank'), { recursive: true });
  fs.writeFileSync(join(vault, 'problems/bank/bank.json'), JSON.stringify(bank));
}

/**
 * A quiz that is really sat, so that the files have every line that today's program writes. One answer in five misses.
 * @type {(vault: string) => {quiz: string, text: string}}
 */
function sitQuiz(vault) {
  /** @type {(...args: string[]) => string} */
  const step = (...args) => replyOf(vault, lstack(['proctor', ...args], FIRST_DAY));
  const { quiz } = JSON.parse(step('start', idOf(0), '--no-fresh', '--seed', '1', '--count', String(ANSWERS)));
  for (let answer = 1; answer <= ANSWERS; answer += 1) {
    step('next');
    step('answer', answer % 5 === 0 ? 'the size, I think' : 'the order', '--confidence', String(1 + (answer % 4)));
    if (answer % 5 === 0) step('grade', 'incorrect', '--feedback', 'It keeps the "order"; the size may change.');
  }
  step('finish');
  return { quiz, text: fs.readFileSync(join(vault, `log/evidence/${quiz}.jsonl`), 'utf8') };
}

/** @type {(vault: string, model: {quiz: string, text: string}) => void} */
function writeHistory(vault, model) {
  fs.mkdirSync(join(vault, 'log/evidence'), { recursive: true });
  let events = 0;
  for (let index = 0; index < QUIZZES; index += 1) {
    let time = Date.parse(FIRST_DAY) + Math.floor(index / QUIZZES_A_DAY) * 864e5 + (8 + (index % QUIZZES_A_DAY)) * 36e5;
    const began = new Date(time).toISOString();
    const quiz = `${began.replace(/[-:.]/g, '')}-${index.toString(16).padStart(8, '0')}`;
    const text = model.text
      .replaceAll(model.quiz, quiz)
      .replaceAll(idOf(0), idOf(index))
      .replace(/"id":"\w+","at":"[^"]+","day":"[^"]+"/g, () => {
        events += 1;
        time += 9000;
        const id = events.toString(16).padStart(16, '0');
        return `"id":"${id}","at":"${new Date(time).toISOString()}","day":"${began.slice(0, 10)}"`;
      });
    fs.writeFileSync(join(vault, `log/evidence/${quiz}.jsonl`), text);
  }
}

/** @type {(folder: string) => Promise<void>} */
async function measure(folder) {
  const [short, long] = [join(folder, 'short'), join(folder, 'long')];
  if (!fs.existsSync(long)) {
    makeVault(short);
    makeVault(long);
    writeHistory(long, sitQuiz(short));
  }
  const baseline = reading('log/evidence');
  /** @type {() => void} */
  const prepare = () => fs.rmSync(join(long, CHECKPOINT), { force: true });
  const { total } = JSON.parse(replyOf(long, lstack(['progress'])));
  const rows = [];
  for (const command of [['progress'], ...STARTS.map((start) => ['proctor', 'start', ...start])]) {
    const program = lstack([...command, ...(command[0] === 'proctor' ? ['--replace'] : []), '--json']);
    // A cold run leaves a checkpoint, so the usual runs find one.
    const cold = await compare(long, { program, baseline, prepare }, PAIRS);
    const usual = await compare(long, { program, baseline }, PAIRS);
    if (usual.ratio > TARGET) process.exitCode = 1;
    const figures = [usual, cold].flatMap(({ ms, ratio }) => [inMs(ms), times(ratio)]);
    rows.push([`\`${command.join(' ')}\``, inMs(usual.baselineMs), ...figures]);
  }
  const title = `${whole(total)} answers in ${whole(QUIZZES)} files. A usual run may take ${TARGET}× the reading.`;
  printTable(title, ['Command', 'Reading', 'Usual run', 'Ratio', 'Without a checkpoint', 'Ratio'], rows);

  const steps = [];
  const next = { program: lstack(['proctor', 'next', '--json']), baseline: BARE_NODE };
  for (const [history, vault] of Object.entries({ short, long })) {
    replyOf(vault, lstack(['proctor', 'start', idOf(1), '--no-fresh', '--replace']));
    const { ms, ratio } = await compare(vault, next, PAIRS);
    steps.push([history, inMs(ms), times(ratio)]);
  }
  printTable('`proctor next`', ['History', 'Time', 'Against bare Node'], steps);
}

printHardware();
await inScratch(measure, process.argv[2]);
