import type { Asking } from '../../quiz/proctor/replies.ts';
import type { Choice, Move, Prompt } from '../../quiz/proctor/turn.ts';
import type { Screen } from './screen.ts';
import { typeAnswer } from './typed-answer.ts';

/** Null when the learner backed out, and is to be asked again. */
export type Decision = Move | 'leave' | 'edit' | null;

/** Draws a prompt, and those that its choices open, until the learner has decided. */
export async function ask(
  screen: Screen,
  prompt: Prompt,
  question: Asking | null,
  isNested = false,
): Promise<Decision> {
  const { says, field, choices } = prompt;
  for (const message of says) screen.say(message);
  const follow = (chosen: Choice | null): Decision | Promise<Decision> => {
    if (chosen === null) return null;
    const { does } = chosen;
    return typeof does === 'string' || 'move' in does ? does : ask(screen, does, question, true);
  };
  if (field === undefined) {
    const offered = choices.map((choice) => ({ ...choice, value: choice }));
    // A lone choice in a further prompt is a confirmation.
    const canDecline = isNested && choices.length === 1;
    return follow(await screen.choose([...offered, canDecline && { key: 'n', label: (w) => w.no, value: null }]));
  }
  if (field.kind === 'answer' && question !== null) {
    const typed = await typeAnswer(screen, question, choices, field.takesEmpty === true);
    return typeof typed === 'string' ? { move: field.move, text: typed } : follow(typed);
  }
  const text = (await screen.keyboard.line('› ')).trim();
  return text === '' && field.kind !== 'number' ? null : { move: field.move, text };
}
