import type { Command } from 'commander';
import { examples, GROUPS } from './help.ts';
import { unreadableLine } from './layout.ts';
import type { Shell } from './shell.ts';

export function addDue(program: Command, shell: Shell): void {
  program
    .command('due')
    .helpGroup(GROUPS.read)
    .description('what to review today, and what you can learn next')
    .option('--all', 'show long lists in full')
    .addHelpText('after', examples({ 'lstack due': "today's queue", 'lstack due --today 2027-01-15': 'a later one' }))
    .action(async ({ all = false }: { all?: boolean }) => {
      const [{ due }, { queueText }] = await Promise.all([import('../actions/due.ts'), import('./queue-text.ts')]);
      const queue = due(shell.context(), {});
      shell.reply(queue, (data, paint) => queueText(data, paint, all));
      shell.warn(queue.unreadable.map((file) => unreadableLine({ ...file, path: `kb/${file.path}` })));
      if (queue.unreadable.length > 0) shell.exitCode = 1;
    });
}
