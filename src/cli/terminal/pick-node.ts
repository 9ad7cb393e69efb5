import { due } from '../../actions/look/due.ts';
import { show } from '../../actions/look/show.ts';
import { LstackError } from '../../core/errors.ts';
import type { Message } from '../../quiz/proctor/turn.ts';
import { printable } from '../text/printable.ts';
import type { Pick } from './keyboard.ts';
import type { Screen } from './screen.ts';

/** No node has an empty id. */
const ANOTHER = '';

/** One of the nodes that are waiting, or any that the learner names. */
export async function pickNode(screen: Screen): Promise<string> {
  const queue = due(screen.shell.context(), {});
  const option = ({ id, title }: { id: string; title: string }, why: Message): Pick => ({
    value: id,
    label: printable(title),
    hint: screen.label(why),
  });
  const waiting = [
    ...queue.due.map((node) =>
      option(node, (w) => (node.overdue_days > 0 ? w.overdue(node.overdue_days) : w.dueToday)),
    ),
    ...queue.never_tested.map((node) => option(node, (w) => w.neverTested)),
  ];
  if (waiting.length === 0) {
    screen.say((w) => w.nothingDue);
    return nameNode(screen);
  }
  const options = [...waiting, { value: ANOTHER, label: screen.label((w) => w.anotherNode) }];
  const picked = await screen.keyboard.pick(
    screen.label((w) => w.pick),
    options,
  );
  return picked === ANOTHER ? nameNode(screen) : picked;
}

async function nameNode(screen: Screen): Promise<string> {
  for (;;) {
    const node = await screen.ask((w) => w.nameNode);
    try {
      if (node === '') continue;
      const { id, path, is_topic } = show(screen.shell.context(), { node });
      return is_topic ? id : path;
    } catch (error) {
      if (!(error instanceof LstackError)) throw error;
      screen.plain(error.message, screen.paint.red);
    }
  }
}
