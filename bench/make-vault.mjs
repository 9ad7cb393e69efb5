// @ts-check
// Makes a vault for a benchmark. The same arguments give the same bytes.
// By hand: node bench/make-vault.mjs <new folder> [nodes] [lstack|obsidian]
import fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The day on which the vault's dates make sense. Pass it as `--today`. */
export const TODAY = '2026-09-28';

/**
 * Who last wrote the headers.
 * @type {Headers[]}
 */
export const HEADERS = ['lstack', 'obsidian'];

const COURSES = 8;
const WORDS = (
  'queue cache signal matrix enzyme market proof vector kernel tariff neuron lattice ' +
  'orbit ledger syntax buffer gradient protein treaty circuit entropy sample limit field'
).split(' ');

/** @typedef {'lstack' | 'obsidian'} Headers */
/** @typedef {{id: string, path: string}} Made */
/** @typedef {Record<string, string | number | null | string[]>} Fields */
/** @typedef {(below: number) => number} Dice */

/** @type {(seed: number) => Dice} */
function dice(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** @type {(days: number) => string} */
const dayIn = (days) => new Date(Date.parse(TODAY) + days * 864e5).toISOString().slice(0, 10);

/** @type {(roll: Dice, count: number) => string} */
const words = (roll, count) => Array.from({ length: count }, () => WORDS[roll(WORDS.length)]).join(' ');

/**
 * Two nodes in five are new, and about one in twelve is due.
 * @type {(roll: Dice) => Fields}
 */
function standing(roll) {
  const status = ['new', 'new', 'learning', 'reviewing', 'mastered'][roll(5)] ?? 'new';
  const passes = { reviewing: 1, mastered: 4 }[status] ?? 0;
  const [studied, tested] = [dayIn(-30 - roll(60)), dayIn(-8 - roll(20))];
  const begun = status !== 'new';
  return {
    status,
    confidence: begun ? 2 + roll(3) : null,
    last_studied: begun ? studied : null,
    last_tested: begun ? tested : null,
    last_result: begun ? `${passes > 0 ? 4 : 2}/4` : null,
    next_review: begun ? dayIn(roll(42) - 5) : null,
    passes_in_a_row: passes,
    hint_count: begun ? roll(3) : 0,
    sessions: begun ? [studied, tested] : [],
  };
}

/**
 * Obsidian leaves an empty value blank and gives each item of a list its own line. A common plugin adds the date.
 * @type {(fields: Fields, headers: Headers) => string}
 */
function header(fields, headers) {
  const lines = Object.entries(fields).map(([key, value]) => {
    if (!Array.isArray(value)) return value === null && headers === 'obsidian' ? `${key}:` : `${key}: ${value}`;
    if (headers === 'lstack' || value.length === 0) return `${key}: [${value.join(', ')}]`;
    return `${key}:${value.map((item) => `\n  - ${item}`).join('')}`;
  });
  if (headers === 'obsidian') lines.unshift('date modified: Tuesday, September 15th 2026, 9:12:01 am');
  return `---\n${lines.join('\n')}\n---\n`;
}

/** @type {(roll: Dice, id: string, prereqs: string[]) => string} */
function body(roll, id, prereqs) {
  const cards = Array.from({ length: 3 + roll(4) }, (_, n) => `What is step ${n + 1} of ${id}?::${words(roll, 2)}`);
  const links = prereqs.map((other) => ` It builds on [[${other}]].`).join('');
  return [
    `# The ${id.replaceAll('-', ' ')}`,
    `## Summary\nThe ${words(roll, 25 + roll(40))}.${links}`,
    `## Notes\n- A ${words(roll, 12)}.\n- It costs $O(n^${1 + roll(3)})$ for a ${words(roll, 6)}.`,
    `## Cards\n#flashcards\n\n${cards.join('\n\n')}\n`,
  ].join('\n\n');
}

/** @type {(root: string) => void} */
export function makeEmptyVault(root) {
  fs.mkdirSync(join(root, 'kb'), { recursive: true });
  fs.writeFileSync(join(root, 'lstack.yaml'), 'title: Benchmark\nlanguage: en\n', { flag: 'wx' });
}

/**
 * Eight courses, in which a parent has 4 to 14 children. Prerequisites are earlier siblings, so they form no circle.
 * Returns the nodes level by level, so the last is a leaf.
 * @type {(root: string, options?: {nodes?: number, headers?: Headers}) => Made[]}
 */
export function makeVault(root, { nodes = 10_000, headers = 'lstack' } = {}) {
  const roll = dice(20_260_928);
  /** @type {Made[]} */
  const made = [];
  makeEmptyVault(root);
  for (let parent = -1; made.length < nodes; parent += 1) {
    const folder = made[parent]?.path.slice(0, -'.md'.length) ?? 'kb';
    const first = made.length;
    const end = Math.min(nodes, first + (parent < 0 ? COURSES : 4 + roll(11)));
    fs.mkdirSync(join(root, folder), { recursive: true });
    while (made.length < end) {
      const id = `${words(roll, 2).replace(' ', '-')}-${made.length}`;
      const earlier = made.slice(first).filter(() => roll(4) === 0);
      const prereqs = earlier.slice(-3).map((sibling) => sibling.id);
      const { sessions = [], ...rest } = standing(roll);
      const fields = { id, kind: 'concept', ...rest, prereqs, sessions, sources: [] };
      const path = `${folder}/${id}.md`;
      fs.writeFileSync(join(root, path), header(fields, headers) + body(roll, id, prereqs));
      made.push({ id, path });
    }
  }
  return made;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [root, count = '10000', headers = 'lstack'] = process.argv.slice(2);
  if (root === undefined || !/^\d+$/.test(count) || (headers !== 'lstack' && headers !== 'obsidian')) {
    console.error('Usage: node bench/make-vault.mjs <new folder> [nodes] [lstack|obsidian]');
    process.exit(2);
  }
  console.log(`${makeVault(root, { nodes: Number(count), headers }).length} nodes in ${root}`);
}
