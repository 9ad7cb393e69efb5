import type { Asking } from '../../quiz/proctor/replies.ts';
import type { Choice } from '../../quiz/proctor/turn.ts';
import type { Screen } from './screen.ts';

const DO_NOT_KNOW = /^(?:(?:i )?(?:don['’]?t|do not) know|idk|no idea|我?不知道)[.!。]?$/i;

/** An answer of one line or several, or a choice that was typed in its place, such as `:skip`. */
export async function typeAnswer(
  screen: Screen,
  question: Asking,
  asides: readonly Choice[],
  takesEmpty: boolean,
): Promise<string | Choice> {
  let several = question.type === 'code';
  showHelp(screen, question, asides, several);
  for (;;) {
    const first = await screen.keyboard.line(several ? '│ ' : '› ');
    const word = DO_NOT_KNOW.test(first.trim()) ? 'skip' : commandWord(first);
    const chosen = asides.find(({ aside }) => aside === word);
    if (chosen !== undefined) return chosen;
    if (word === 'lines') {
      several = true;
      screen.say((w) => w.typeLines, screen.paint.dim);
    } else if (word === 'hint') screen.say((w) => w.noHint);
    else if (first.trim() === '' && (several || !takesEmpty)) continue;
    // A mistyped command must not be marked as a miss, yet `:wq` can be an answer.
    else if (word === null || (await screen.confirm((w) => w.notACommand(first.trim())))) {
      return several ? restOfLines(screen, first) : first;
    }
  }
}

export async function restOfLines(screen: Screen, first: string): Promise<string> {
  const lines = first.split('\n');
  while (commandWord(lines.at(-1) ?? '') !== 'end') lines.push(...(await screen.keyboard.line('│ ')).split('\n'));
  return lines.slice(0, -1).join('\n');
}

/** Agents' skills are called with a slash, so hands that know those may use one here too. */
function commandWord(line: string): string | null {
  return /^[:/]([a-z]+)$/.exec(line.normalize('NFKC').trim().toLowerCase())?.[1] ?? null;
}

function showHelp(screen: Screen, { type, options }: Asking, asides: readonly Choice[], several: boolean): void {
  const { dim } = screen.paint;
  const commands = asides.map(({ aside, label }) => `:${aside} ${screen.label(label)}`);
  const isOneLine = !several && options.length === 0 && type !== 'true_false';
  screen.legend([...commands, ...(isOneLine ? [`:lines ${screen.label((w) => w.commands.lines)}`] : [])].map(dim));
  if (several) screen.say((w) => w.typeLines, dim);
  else if (options.length > 0) screen.say((w) => w.typeLetter, dim);
  else if (type === 'true_false') screen.say((w) => w.typeTruth, dim);
}
