import type { Command } from 'commander';
import { examples, GROUPS } from '../options.ts';
import type { Shell } from '../shell.ts';

export function addShow(program: Command, shell: Shell): void {
  program
    .command('show')
    .helpGroup(GROUPS.read)
    .description('a topic: its schedule, its history, its notes, and its questions with their answers')
    .argument('<topic>', 'its id, title or alias')
    .option('--no-cards', 'leave out the cards, the bank items and their answers')
    .addHelpText(
      'after',
      examples({
        'lstack show heaps': 'by id',
        'lstack show "Binary search" --no-cards': 'by title, and so that a test today still counts',
      }),
    )
    .action(async (node: string, { cards }: { cards: boolean }) => {
      const { show, showToLearner } = await import('../../actions/look/show.ts');
      const input = { node: await shell.text(node), cards };
      if (shell.options.json) shell.reply(show(shell.context(), input), () => '');
      else shell.reply(showToLearner(shell.context(), input), (await import('../text/show.ts')).nodeText);
    });
}
