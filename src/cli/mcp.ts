import type { Command } from 'commander';
import { explain } from './failure.ts';
import { examples, GROUPS } from './help.ts';
import type { Shell } from './shell.ts';

export function addMcp(program: Command, shell: Shell): void {
  program
    .command('mcp')
    .helpGroup(GROUPS.agents)
    .description('serve the vault to an MCP client over standard input and output')
    .addHelpText(
      'after',
      examples({
        'lstack mcp': 'serve the vault around this folder',
        'lstack mcp --vault biology': 'serve that folder, which may still be empty',
      }),
    )
    .action(async () => {
      const { io, options } = shell;
      const { serve } = await import('../mcp/server.ts');
      if (io.interactive) io.err('Waiting for an MCP client, which normally starts this itself. Ctrl+C stops it.\n');
      const warn = (warnings: readonly string[]): void => shell.warn(warnings);
      serve({ cwd: io.cwd, vault: options.vault, today: options.today, now: io.now, warn, explain });
    });
}
