import type { Command } from 'commander';
import { examples, GROUPS } from './help.ts';
import { offer, yesOption } from './offer.ts';
import type { Shell } from './shell.ts';

export function addMove(program: Command, shell: Shell): void {
  program
    .command('move')
    .helpGroup(GROUPS.propose)
    .description('rename a node or give it another parent; links and history follow')
    .argument('<node>', 'its id, title or alias')
    .option('--to <id>', 'its new id')
    .option('--parent <node>', 'its new parent')
    .option('--root', 'put it at the top of the tree')
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack move heaps --to binary-heaps': 'rename it',
        'lstack move heaps --parent trees': 'put it, with its children, under trees',
        'lstack move heaps --root': 'take it out of its parent',
      }),
    )
    .action(async (node: string, options: object) => {
      const { move } = await import('../actions/move.ts');
      await offer(shell, move(shell.context(), { node: await shell.text(node), ...options }));
    });
}
