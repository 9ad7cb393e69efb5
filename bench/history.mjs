// Times commands over 100,000 answers in 5,000 evidence files. Run `npm run build` first.
// With a folder as its argument, it makes the vaults there and keeps them, for a profiler.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const QUIZZES = 5000;
const ANSWERS = 20;
const NODES = 200;
const QUIZZES_A_DAY = 5;
const RUNS = 6;
const TARGET = 3;
const STARTS = [
  ['topic-001'],
  ['topic-001', '--practice'],
  ...['flash', 'drill', 'unit', 'exam', 'dojo'].map((style) => ['--style', style]),
];
const FIRST_DAY = '2024-01-01';
const TODAY = '2026-09-28';
const LSTACK = fileURLToPath(new URL('../.lstack/lstack.mjs', import.meta.url));
const CHECKPOINT = '.lstack/state/totals.bin';
const READ_ALL = "for (const n of fs.readdirSync('log/evidence')) fs.readFileSync('log/evidence/' + n, 'utf8')";

/** @type {(cwd: string, args: string[]) => string} */
const node = (cwd, args) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });

/** @type {(vault: string, day: string, ...args: string[]) => string} */
const lstack = (vault, day, ...args) => node(vault, [LSTACK, ...args, '--json', '--today', day]);

/** @type {(index: number) => string} */
const idOf = (index) => `topic-${String(index % NODES).padStart(3, '0')}`;

/** @type {(vault: string) => void} */
function makeVault(vault) {
  fs.mkdirSync(join(vault, 'kb'), { recursive: true });
  fs.writeFileSync(join(vault, 'lstack.yaml'), 'language: en\n');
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
  const step = (...args) => lstack(vault, FIRST_DAY, 'proctor', ...args);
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

/**
 * The best milliseconds of each. They take turns, so that a busy moment of the machine falls on all alike.
 * @type {(jobs: (() => unknown)[]) => number[]}
 */
function timed(jobs) {
  const best = jobs.map(() => Infinity);
  for (let run = 0; run < RUNS; run += 1) {
    for (const [place, job] of jobs.entries()) {
      const began = performance.now();
      job();
      best[place] = Math.min(best[place] ?? Infinity, performance.now() - began);
    }
  }
  return best;
}

const kept = process.argv[2];
const folder = kept ?? fs.mkdtempSync(join(tmpdir(), 'lstack-history-'));
try {
  const [short, long] = [join(folder, 'short'), join(folder, 'long')];
  if (!fs.existsSync(long)) {
    makeVault(short);
    makeVault(long);
    writeHistory(long, sitQuiz(short));
  }
  const commands = [['progress'], ...STARTS.map((start) => ['proctor', 'start', ...start, '--replace'])];
  /** @type {(vault: string) => string} */
  const start = (vault) => lstack(vault, TODAY, 'proctor', 'start', idOf(1), '--no-fresh', '--replace');
  /** @type {(command: string[]) => string} */
  const cold = (command) => {
    fs.rmSync(join(long, CHECKPOINT), { force: true });
    return lstack(long, TODAY, ...command);
  };
  // Each cold run leaves a checkpoint, so the usual run after it finds one.
  const [read = 0, ...both] = timed([
    () => node(long, ['-e', READ_ALL]),
    ...commands.flatMap((command) => [() => cold(command), () => lstack(long, TODAY, ...command)]),
  ]);
  const times = both.filter((_, place) => place % 2 === 1);
  for (const vault of [long, short]) start(vault);
  const [next = 0, nextAlone = 0] = timed([long, short].map((vault) => () => lstack(vault, TODAY, 'proctor', 'next')));
  /** @type {(name: string, ms: number, note: string) => void} */
  const report = (name, ms, note) => console.log(`${name.padEnd(46)}${ms.toFixed(0).padStart(6)} ms  ${note}`);
  report('reading', read, `${JSON.parse(lstack(long, TODAY, 'progress')).total} answers in ${QUIZZES} files`);
  for (const [place, command] of commands.entries()) {
    const ms = times[place] ?? 0;
    const first = both[2 * place] ?? 0;
    const without = `${first.toFixed(0)} ms, ${(first / read).toFixed(2)}x, without a checkpoint`;
    report(command.join(' '), ms, `${(ms / read).toFixed(2)}x (at most ${TARGET}x); ${without}`);
  }
  report('proctor next', next, `${nextAlone.toFixed(0)} ms without that history`);
  process.exitCode = Math.max(...times) > TARGET * read ? 1 : 0;
} finally {
  if (kept === undefined) fs.rmSync(folder, { recursive: true });
}
