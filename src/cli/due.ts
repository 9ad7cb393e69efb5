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
      const queue = (await import('../actions/due.ts')).due(shell.context(), { limit });
      const text = shell.options.json ? null : await import('./queue-text.ts');
      shell.reply(queue, (data, paint) => text?.queueText(data, paint, all || limit !== undefined) ?? '');
      shell.warn(queue.unreadable.map((file) => unreadableLine({ ...file, path: `kb/${file.path}` })));
      if (queue.unreadable.length > 0) shell.exitCode = 1;
    });
}
