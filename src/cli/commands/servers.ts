import { type Command, InvalidArgumentError } from 'commander';
import { explain } from '../failure.ts';
import { examples, GROUPS } from '../options.ts';
import type { Shell } from '../shell.ts';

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
      const { serve } = await import('../../mcp/server.ts');
      if (io.interactive) io.err('Waiting for an MCP client, which normally starts this itself. Ctrl+C stops it.\n');
      const warn = (warnings: readonly string[]): void => shell.warn(warnings);
      serve({ cwd: io.cwd, vault: options.vault, today: options.today, now: io.now, warn, explain });
    });
}

const DEFAULT_PORT = 4173;

export function addServe(program: Command, shell: Shell): void {
  program
    .command('serve')
    .helpGroup(GROUPS.study)
    .description('study in your browser, with math, figures, a map and charts')
    .option('--port <number>', 'the port on this machine; 0 takes any free one', parsePort, DEFAULT_PORT)
    .addHelpText(
      'after',
      examples({
        'lstack serve': `serve this vault at http://127.0.0.1:${DEFAULT_PORT}`,
        'lstack serve --port 4174': 'serve a second vault beside it',
      }),
    )
    .action(async ({ port }: { port: number }) => {
      const { root, today } = shell.context();
      const { serve } = await import('../../web/server.ts');
      const warn = (warnings: readonly string[]): void => shell.warn(warnings);
      const { url, stop } = await serve({ root, today, now: shell.io.now, warn, explain }, port);
      // A handler runs between two requests' work, so that no write is cut short.
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, stop);
      shell.reply(
        { url, vault: root },
        (serving, paint) =>
          `Open ${paint.bold(serving.url)} in your browser.\n` +
          paint.dim(`Serving ${serving.vault} to this machine only. Ctrl+C stops it.`),
      );
    });
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Expected a number up to 65535.');
  return Number(text);
}
