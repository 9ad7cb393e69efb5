// @ts-check
// Times the import of generated Anki packages, and a second one with mended cards, and takes their peak memory.
// With a folder as its argument, it makes the packages and vaults there and keeps them, for a profiler.
import fs from 'node:fs';
import { join } from 'node:path';
import { BASIC, CLOZE, packageOf, REVERSED } from '../test/import/anki/package.mjs';
import { makeEmptyVault } from './make-vault.mjs';
import { BARE_NODE, lstack, replyOf } from './tools/programs.mjs';
import { inMb, inMs, printHardware, printTable, whole } from './tools/report.mjs';
import { inScratch } from './tools/scratch.mjs';
import { compare } from './tools/timing.mjs';

const SIZES = [2000, 20_000];
const REVIEWS_A_CARD = 5;
const PAIRS = 3;
const MENDED_SHARE = 500 / 20_000;
const MAX_MB = 512;
const FIRST_REVIEW = Date.UTC(2024, 0, 1);
const MONTH_MS = 30 * 86_400_000;

/**
 * Three notes in turn make five cards: a plain one, a mirror pair and a cloze of two. `mended` plain ones are reworded.
 * @type {(size: number, mended?: number) => Uint8Array}
 */
function makePackage(size, mended = 0) {
  const notes = [];
  /** @type {Record<string, Buffer>} */
  const media = {};
  let made = 0;
  /** @type {() => {reviews: number[][]}} */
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
    const verb = n % 8 === 0 && n < mended * 8 ? 'hold' : 'keep';
    notes.push(
      {
        ...shared,
        type: BASIC,
        fields: [`<div>What does <b>step ${n}</b> ${verb} true?</div>`, steps],
        cards: [card()],
      },
      { ...shared, type: REVERSED, fields: [`term&nbsp;${n}`, `<i>meaning</i> ${n}`], cards: [card(), card()] },
      { ...shared, type: CLOZE, fields: [text, `See part ${n}.`], cards: [card(), card()] },
    );
  }
  return packageOf(notes, { media });
}

/** @type {(folder: string) => Promise<void>} */
async function measure(folder) {
  const rows = [];
  for (const size of SIZES) {
    const [file, vault] = [join(folder, `${size}.apkg`), join(folder, `vault-${size}`)];
    fs.writeFileSync(file, makePackage(size));
    /** @type {() => void} */
    const prepare = () => {
      fs.rmSync(vault, { recursive: true, force: true });
      makeEmptyVault(vault);
    };
    const program = lstack(['import', file, '--yes', '--json']);
    const { ms, mb } = await compare(vault, { program, baseline: BARE_NODE, prepare }, PAIRS);
    /** @type {{nodes: {cards: number, bank: number}[]}} */
    const { nodes } = JSON.parse(replyOf(vault, lstack(['list'])));
    const imported = nodes.reduce((sum, { cards, bank }) => sum + cards + bank, 0);
    if (imported !== size || mb >= MAX_MB) process.exitCode = 1;

    const [mendedFile, copy] = [join(folder, `${size}-mended.apkg`), `${vault}-again`];
    fs.writeFileSync(mendedFile, makePackage(size, size * MENDED_SHARE));
    /** @type {() => void} */
    const restore = () => {
      fs.rmSync(copy, { recursive: true, force: true });
      fs.cpSync(vault, copy, { recursive: true });
    };
    const second = lstack(['import', mendedFile, '--yes', '--json']);
    restore();
    /** @type {{updated: number}} */
    const { updated } = JSON.parse(replyOf(copy, second));
    const again = await compare(copy, { program: second, baseline: BARE_NODE, prepare: restore }, PAIRS);
    if (updated !== size * MENDED_SHARE) process.exitCode = 1;
    rows.push([whole(size), whole(imported), inMs(ms), inMb(mb), whole(updated), inMs(again.ms), inMb(again.mb)]);
  }
  const title = `Importing an Anki package, which must stay under ${MAX_MB} MB`;
  printTable(title, ['Cards', 'Imported', 'Time', 'Peak memory', 'Mended', 'Time again', 'Peak again'], rows, 0);
}

printHardware();
await inScratch(measure, process.argv[2]);
