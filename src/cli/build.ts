import type { Command } from 'commander';
import { counted } from '../core/counted.ts';
import { examples, GROUPS } from './help.ts';
import { unreadableLine } from './layout.ts';
import type { Shell } from './shell.ts';

const MOST_NAMED = 10;

function named(paths: readonly string[]): string {
  const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : '';
  return paths.slice(0, MOST_NAMED).join(', ') + more;
}

export function addBuild(program: Command, shell: Shell): void {
  program
    .command('build')
    .helpGroup(GROUPS.upkeep)
    .description('write kb/index.md, kb/today.md, progress/ and the other views')
    .option('--check', 'write nothing; fail if a view is stale for the date that it carries')
    .addHelpText('after', examples({ 'lstack build': 'after editing notes', 'lstack build --check': 'in CI' }))
    .action(async ({ check }: { check?: boolean }) => {
      const { build } = await import('../actions/build.ts');
      const built = build(shell.context(), { check });
      shell.reply(built, ({ nodes, written }) => {
        const outcome = written.length === 0 ? 'The views are up to date.' : `Wrote ${named(written)}.`;
        return `Read ${counted(nodes, 'node')}. ${outcome}`;
      });
      shell.warn([
        ...built.kept.map((path) => `${path} is your own file, so that view was not written. Rename it to get both.`),
        ...built.unreadable.map(unreadableLine),
      ]);
    });
}
