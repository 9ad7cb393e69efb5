// @ts-check
// A simulated learner imports an Anki deck and reviews it daily, through the real actions. It fails on any fault.
// With a folder as its argument, it makes the vault there and keeps it.
import { TODAY } from './make-vault.mjs';
import { Ledger } from './simulation/ledger.mjs';
import { vaultWithDeck } from './tools/anki-deck.mjs';
import { core } from './tools/load-core.mjs';
import { printTable, whole } from './tools/report.mjs';
import { inScratch } from './tools/scratch.mjs';

/** @typedef {import('./tools/anki-deck.mjs').Day} Day */
/** @typedef {import('./simulation/ledger.mjs').Try} Try */

const CARDS = 3000;
const NEW_SHARE = 0.3;
const DAYS = 90;
const RIGHT = 0.85;
const SECONDS_A_CARD = 10;
/** Between the last review in Anki and the first here, so that the run opens with a backlog. */
const DAYS_AWAY = 45;
const FAULTS_SHOWN = 20;

const random = core.seeded(2);

/**
 * One evening's review. Gives each card's first try.
 * @type {(root: string, today: Day) => Promise<Try[]>}
 */
async function review(root, today) {
  const context = { store: new core.DiskStore(root), today, now: new Date(`${today}T18:00`) };
  const { cards } = core.due(context, {});
  if (cards.due + cards.new === 0) return [];
  core.start(context, { style: 'review', seed: Math.floor(random() * 2 ** 31) });
  /** @type {Map<string, Try>} */
  const tries = new Map();
  for (let asked = await core.proctor.next(context, {}); !asked.done; asked = await core.proctor.next(context, {})) {
    const { prompt } = asked;
    context.now = new Date(context.now.getTime() + SECONDS_A_CARD * 1000);
    await core.proctor.reveal(context, {});
    const rating = random() < RIGHT ? 'good' : 'again';
    core.proctor.grade(context, { verdict: rating });
    if (!tries.has(prompt)) tries.set(prompt, { prompt, rating });
  }
  core.finish(context, {});
  const offered = cards.due - cards.waiting + cards.new;
  if (tries.size !== offered) throw new Error(`${today}: due offered ${offered} cards, and ${tries.size} were asked.`);
  return [...tries.values()];
}

/** @type {(folder: string) => Promise<void>} */
async function simulate(folder) {
  const first = core.day(TODAY);
  const deck = { cards: CARDS, newShare: NEW_SHARE, lastUsed: core.addDays(first, -DAYS_AWAY) };
  const { root, cards } = await vaultWithDeck(folder, first, deck);
  const ledger = new Ledger(cards, SECONDS_A_CARD);
  for (let passed = 0; passed < DAYS; passed += 1) {
    const today = core.addDays(first, passed);
    ledger.check(today, await review(root, today));
  }
  const { counts, faults } = ledger.close();
  const rows = [...counts, /** @type {const} */ (['Faults', faults.length])].map(([what, count]) => [
    what,
    whole(count),
  ]);
  printTable(`${whole(cards.length)} imported cards, ${DAYS} days, ${RIGHT * 100}% right`, ['What', 'Count'], rows);
  for (const fault of faults.slice(0, FAULTS_SHOWN)) console.error(fault);
  if (faults.length > 0) process.exitCode = 1;
}

await inScratch(simulate, process.argv[2]);
