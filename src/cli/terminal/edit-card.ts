import type { InputOf } from '../../actions/action.ts';
import { apply, discard } from '../../actions/edit/decide.ts';
import { cardSource, edit } from '../../actions/edit/edit-card.ts';
import { LstackError } from '../../core/errors.ts';
import type { Marking } from '../../quiz/proctor/replies.ts';
import { printable } from '../text/printable.ts';
import type { Screen } from './screen.ts';
import { restOfLines } from './typed-answer.ts';

type Change = Omit<InputOf<typeof edit>, 'node' | 'card'>;

/** Edits the card that was just answered. Whatever comes of it, the quiz goes on. */
export async function editCard(screen: Screen, marking: Marking | null): Promise<void> {
  if (!marking?.node || !marking.card) return;
  const { shell, paint } = screen;
  const card = { node: marking.node, card: marking.card };
  try {
    const change = await askForChange(screen, cardSource(shell.context(), card));
    if (change === null) return;
    const { proposal, preview } = edit(shell.context(), { ...card, ...change });
    screen.preview(preview);
    if (proposal === null) return;
    if (await screen.confirm((w) => w.writeEdit)) {
      shell.warn(apply(shell.context(), { proposal }).warnings);
      screen.say((w) => w.edited, paint.green);
    } else discard(shell.context(), { proposal });
  } catch (error) {
    if (!(error instanceof LstackError)) throw error;
    screen.plain(error.problem, paint.red);
  }
}

async function askForChange(screen: Screen, sides: Record<'front' | 'back', string>): Promise<Change | null> {
  const keys = { front: 'f', back: 'b', suspend: 's', delete: 'd', nothing: 'Enter' };
  const names = ['front', 'back', 'suspend', 'delete', 'nothing'] as const;
  const what = await screen.choose(
    names.map((name) => ({ key: keys[name], label: (w) => w.edits[name], value: name })),
  );
  if (what === 'nothing') return null;
  return { [what]: what === 'front' || what === 'back' ? await retype(screen, sides[what]) : true };
}

/** The line editor holds one line, so a longer text is typed afresh. */
async function retype(screen: Screen, text: string): Promise<string> {
  if (!text.includes('\n')) {
    screen.say((w) => w.changeIt, screen.paint.dim);
    return screen.keyboard.line('› ', printable(text));
  }
  screen.plain(text);
  screen.say((w) => w.severalLines, screen.paint.dim);
  return restOfLines(screen, await screen.keyboard.line('│ '));
}
