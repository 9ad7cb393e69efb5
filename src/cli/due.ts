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
    .option('--limit <n>', 'at most so many of each list, also with --json', Number)
    .addHelpText('after', examples({ 'lstack due': "today's queue", 'lstack due --today 2027-01-15': 'a later one' }))
    .action(async ({ all = false, limit }: { all?: boolean; limit?: number }) => {
      const [{ due }, { queueText }] = await Promise.all([import('../actions/due.ts'), import('./queue-text.ts')]);
      const queue = due(shell.context(), { limit });
      shell.reply(queue, (data, paint) => queueText(data, paint, all || limit !== undefined));
      shell.warn(queue.unreadable.map((file) => unreadableLine({ ...file, path: `kb/${file.path}` })));
      if (queue.unreadable.length > 0) shell.exitCode = 1;
    });
}
