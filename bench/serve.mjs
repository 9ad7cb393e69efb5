// Times `lstack serve` over 10,000 nodes. Run `npm run build` first.
// Arguments: [nodes] [lstack|obsidian], the second being who last wrote the headers.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makeVault, TODAY } from './make-vault.mjs';

const RUNS = 9;
const LSTACK = fileURLToPath(new URL('../.lstack/lstack.mjs', import.meta.url));

/**
 * Prints the best and the median of `runs`.
 * @type {(name: string, runs: number, job: (run: number) => unknown) => Promise<void>}
 */
async function time(name, runs, job) {
  const times = [];
  for (let run = 0; run < runs; run += 1) {
    const began = performance.now();
    await job(run);
    times.push(performance.now() - began);
  }
  times.sort((a, b) => a - b);
  const [best, median] = [times[0], times[runs >> 1]].map((ms = 0) => ms.toFixed(0).padStart(6));
  console.log(`${name.padEnd(28)}${best} ms best${median} ms median`);
}

/** @type {(url: string, form?: Record<string, string>) => Promise<string>} */
async function ask(url, form) {
  const headers = { 'content-type': 'application/json' };
  const post = form && { method: 'POST', headers, body: JSON.stringify({ fields: Object.entries(form) }) };
  const reply = await fetch(url, post);
  const text = await reply.text();
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}: ${text.slice(0, 300)}`);
  return text;
}

/**
 * Saves by rename, as editors do. Sure, failed and long overdue, the note heads Today under its new title.
 * @type {(file: string, title: string) => void}
 */
function saveOverdue(file, title) {
  const header = 'status: learning\nconfidence: 4\nlast_tested: 2020-01-01\nlast_result: 0/4\nnext_review: 2020-01-02';
  fs.writeFileSync(`${file}.tmp`, `---\n${header}\n---\n# ${title}\n\n## Cards\n#flashcards\n\nWhy?::So\n`);
  fs.renameSync(`${file}.tmp`, file);
}

/**
 * What the first form of a quiz page would send.
 * @type {(page: string) => Record<string, string>}
 */
function mainMove(page) {
  const form = page.split('action="/quiz/step"')[1]?.split('</form>')[0];
  if (form === undefined) throw new Error('The page shows no quiz.');
  const hidden = [...form.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)];
  return { text: 'a guess', ...Object.fromEntries(hidden.map(([, name, value]) => [name, value])) };
}

/** @type {(url: string, root: string, made: {id: string, path: string}[]) => Promise<void>} */
async function measure(url, root, made) {
  await time('Reading the files', 3, () => made.map(({ path }) => fs.readFileSync(join(root, path), 'utf8')));
  const due = [LSTACK, 'due', '--json', '--today', TODAY];
  await time('lstack due', 3, () => execFileSync(process.execPath, due, { cwd: root, stdio: 'ignore' }));
  await time('Today, the first time', 1, () => ask(`${url}/`));
  await time('Today', RUNS, () => ask(`${url}/`));
  await time('Today after an edit', RUNS, async (run) => {
    saveOverdue(join(root, made.at(-1)?.path ?? ''), `Edit number ${run}`);
    if (!(await ask(`${url}/`)).includes(`Edit number ${run}`)) throw new Error('Today does not show the edit.');
  });
  await time('Asking for changes', RUNS, () => ask(`${url}/api/edition`));
  let shown = '';
  await time('Starting a quiz', 1, async () => {
    shown = await ask(`${url}/quiz/start`, { style: 'practice', node: made[0]?.id ?? '', count: '20', seed: '1' });
  });
  await time('A quiz step', RUNS, async () => {
    const move = mainMove(shown);
    shown = await ask(`${url}/quiz/step`, move);
    if (mainMove(shown).place === move.place) throw new Error('The quiz did not go on.');
  });
}

const [count = '10000', headers] = process.argv.slice(2);
const root = fs.mkdtempSync(join(tmpdir(), 'lstack-serve-'));
try {
  const made = makeVault(root, { nodes: Number(count), headers: headers === 'obsidian' ? headers : 'lstack' });
  const args = [LSTACK, 'serve', '--port', '0', '--today', TODAY];
  const server = spawn(process.execPath, args, { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(server, 'exit');
  try {
    const [printed] = await Promise.race([once(server.stdout, 'data'), ended]);
    const url = /http:\/\/[\d.:]+/.exec(String(printed))?.[0];
    if (url === undefined) throw new Error('lstack serve printed no address.');
    await measure(url, root, made);
  } finally {
    server.kill();
    await ended;
  }
} finally {
  fs.rmSync(root, { recursive: true });
}
