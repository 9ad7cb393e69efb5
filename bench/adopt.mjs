// @ts-check
// Times `init --adopt` and `due` on a large Obsidian vault in which few notes have cards.
import fs from 'node:fs';
import { join } from 'node:path';
import { BARE_NODE, lstack, replyOf } from './tools/programs.mjs';
import { inMb, inMs, printHardware, printTable, whole } from './tools/report.mjs';
import { inScratch } from './tools/scratch.mjs';
import { compare } from './tools/timing.mjs';

const NOTES = 10_000;
const TOPICS = 500;
const FOLDERS = 97;
const CARDS_A_TOPIC = 10;
const PAIRS = 3;

/** @type {(vault: string) => void} */
function makeNotes(vault) {
  for (let n = 0; n < NOTES; n += 1) {
    const folder = join(vault, `Area ${n % FOLDERS}`);
    const prose = `A ==highlight==, a #tag and a link to [[Note ${(n + 1) % NOTES}]].\n\n`.repeat(20);
    const cards = Array.from({ length: CARDS_A_TOPIC }, (_, card) => `Question ${n}.${card}?::Answer\n`);
    const body = n < TOPICS ? `#flashcards\n\n${cards.join('<!--SR:!2026-03-01,4,250-->\n\n')}` : prose;
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(join(folder, `Note ${n}.md`), `---\nstatus: draft\ntags: [inbox]\n---\n${body}`);
  }
}

/** @type {(folder: string) => Promise<void>} */
async function measure(folder) {
  const vault = join(folder, 'vault');
  makeNotes(vault);
  /** @type {() => void} */
  const prepare = () => {
    for (const name of fs.readdirSync(vault)) {
      if (!name.startsWith('Area ')) fs.rmSync(join(vault, name), { recursive: true });
    }
  };
  const program = lstack(['init', '--adopt', '--yes', '--json']);
  const adopting = await compare(vault, { program, baseline: BARE_NODE, prepare }, PAIRS);
  const due = await compare(vault, { program: lstack(['due', '--json']), baseline: BARE_NODE }, PAIRS);
  /** @type {{nodes: {cards: number}[]}} */
  const { nodes } = JSON.parse(replyOf(vault, lstack(['list'])));
  if (nodes.filter(({ cards }) => cards === CARDS_A_TOPIC).length !== TOPICS) process.exitCode = 1;
  const rows = Object.entries({ '`init --adopt`': adopting, '`due --json`': due });
  printTable(
    `${whole(NOTES)} notes, of which ${TOPICS} are topics`,
    ['Command', 'Time', 'Peak memory'],
    rows.map(([name, { ms, mb }]) => [name, inMs(ms), inMb(mb)]),
    1,
  );
}

printHardware();
await inScratch(measure, process.argv[2]);
