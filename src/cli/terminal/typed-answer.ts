import type { Asking } from '../../quiz/proctor/replies.ts';
import type { Screen } from './screen.ts';

const COMMANDS = ['hint', 'skip', 'lines', 'faulty', 'stop'] as const;
const DO_NOT_KNOW = /^(?:(?:i )?(?:don['’]?t|do not) know|idk|no idea|我?不知道)[.!。]?$/i;

type Typed = { text: string } | { command: Exclude<(typeof COMMANDS)[number], 'lines'> };

/** An answer of one line or several, or a command in its place. */
export async function typeAnswer(screen: Screen, question: Asking): Promise<Typed> {
  let several = question.type === 'code';
  showHelp(screen, question, several);
  for (;;) {
    const first = await screen.keyboard.line(several ? '│ ' : '› ');
    const word = commandWord(first);
    const command = COMMANDS.find((name) => name === word);
    if (command === 'lines') {
      several = true;
      screen.say((w) => w.typeLines, screen.paint.dim);
    } else if (command !== undefined) return { command };
    else if (DO_NOT_KNOW.test(first.trim())) return { command: 'skip' };
    else if (first.trim() === '') continue;
    // A mistyped command must not be marked as a miss, yet `:wq` can be an answer.
    else if (word === null || (await screen.confirm((w) => w.notACommand(first.trim())))) {
      return { text: several ? await restOfLines(screen, first) : first };
    }
  }
}

async function restOfLines(screen: Screen, first: string): Promise<string> {
  const lines = first.split('\n');
  while (commandWord(lines.at(-1) ?? '') !== 'end') lines.push(...(await screen.keyboard.line('│ ')).split('\n'));
  return lines.slice(0, -1).join('\n');
}

/** Agents' skills are called with a slash, so hands that know those may use one here too. */
function commandWord(line: string): string | null {
  return /^[:/]([a-z]+)$/.exec(line.normalize('NFKC').trim().toLowerCase())?.[1] ?? null;
}

function showHelp(screen: Screen, { type, options, has_hint, hint }: Asking, several: boolean): void {
  const { dim } = screen.paint;
  const offered = COMMANDS.filter((name) => {
    if (name === 'hint') return has_hint && hint === null;
    return name !== 'lines' || !(several || options.length > 0 || type === 'true_false');
  });
  screen.legend(offered.map((name) => dim(`:${name} ${screen.label((w) => w.commands[name])}`)));
  if (several) screen.say((w) => w.typeLines, dim);
  else if (options.length > 0) screen.say((w) => w.typeLetter, dim);
  else if (type === 'true_false') screen.say((w) => w.typeTruth, dim);
}
