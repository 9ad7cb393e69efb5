// Times the import of generated Anki packages, and takes its peak memory. Run `npm run build` first.
// With a folder as its argument, it makes the packages and vaults there and keeps them, for a profiler.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BASIC, CLOZE, packageOf, REVERSED } from '../test/exchange/anki/package.mjs';

const SIZES = [2000, 20_000];
const REVIEWS_A_CARD = 5;
const RUNS = 3;
const MAX_MB = 512;
const FIRST_REVIEW = Date.UTC(2024, 0, 1);
const MONTH_MS = 30 * 86_400_000;
const LSTACK = fileURLToPath(new URL('../.lstack/lstack.mjs', import.meta.url));
const REPORT_USAGE = `import fs from 'node:fs';
  process.on('exit', () => fs.writeFileSync('../usage.json', JSON.stringify(process.resourceUsage())));`;

/** Three notes in turn make five cards: a plain one, a mirror pair and a cloze of two. */
function makePackage(size) {
  const notes = [];
  const media = {};
  let made = 0;
  const card = () => {
    const start = FIRST_REVIEW + made++ * 60_000;
    return { reviews: Array.from({ length: REVIEWS_A_CARD }, (_, n) => [start + n * MONTH_MS, n === 1 ? 1 : 3, 1]) };
  };
  for (let n = 0; made < size; n += 1) {
    const shared = { deck: `Course::Part ${n % 10}`, tags: `week${n % 12}` };
    const picture = n % 20 === 0 ? `<img src="figure-${n}.png">` : '';
    if (picture) media[`figure-${n}.png`] = Buffer.alloc(20_000, `figure ${n}`);
    const steps = `<ul><li>the order of step ${n}</li><li>the bound \\(x_{${n}} &lt; 2^k\\)</li></ul>${picture}`;
    const text = `<div>Rule ${n} moves {{c1::the <b>smaller</b> key}} to&nbsp;{{c2::the root::where}}.</div>`;
    notes.push(
      { ...shared, type: BASIC, fields: [`<div>What does <b>step ${n}</b> keep true?</div>`, steps], cards: [card()] },
      { ...shared, type: REVERSED, fields: [`term&nbsp;${n}`, `<i>meaning</i> ${n}`], cards: [card(), card()] },
      { ...shared, type: CLOZE, fields: [text, `See part ${n}.`], cards: [card(), card()] },
    );
  }
  return packageOf(notes, { media });
}

function importInto(vault, file) {
  fs.rmSync(vault, { recursive: true, force: true });
  fs.mkdirSync(join(vault, 'kb'), { recursive: true });
  fs.writeFileSync(join(vault, 'lstack.yaml'), 'language: en\n');
  const run = (...args) => execFileSync(process.execPath, args, { cwd: vault, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const start = performance.now();
  run(
    '--import',
    `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`,
    LSTACK,
    'import',
    file,
    '--yes',
    '--json',
  );
  const ms = performance.now() - start;
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(fs.readFileSync(join(vault, '../usage.json'), 'utf8'));
  const { nodes } = JSON.parse(run(LSTACK, 'list', '--json'));
  const questions = nodes.reduce((sum, { cards, bank }) => sum + cards + bank, 0);
  return { ms, cpuMs: (userCPUTime + systemCPUTime) / 1000, mb: maxRSS / 1024, questions };
}

const [kept] = process.argv.slice(2);
const folder = kept ? resolve(kept) : fs.mkdtempSync(join(tmpdir(), 'lstack-import-'));
fs.mkdirSync(folder, { recursive: true });
try {
  const rows = SIZES.map((cards) => {
    const file = join(folder, `${cards}.apkg`);
    fs.writeFileSync(file, makePackage(cards));
    const runs = Array.from({ length: RUNS }, () => importInto(join(folder, `vault-${cards}`), file));
    const over = (pick, key) => Math.round(pick(...runs.map((run) => run[key])));
    const [ms, cpuMs, peakMb] = [over(Math.min, 'ms'), over(Math.min, 'cpuMs'), over(Math.max, 'mb')];
    return { cards, imported: over(Math.min, 'questions'), ms, cpuMs, peakMb };
  });
  console.table(rows);
  const [small, large] = rows;
  console.log(`${large.cards / small.cards} times the cards took ${(large.ms / small.ms).toFixed(1)} times as long.`);
  if (rows.some(({ cards, imported, peakMb }) => imported !== cards || peakMb >= MAX_MB)) process.exitCode = 1;
} finally {
  if (!kept) fs.rmSync(folder, { recursive: true });
}
