import type { Command } from 'commander';
import { vaultAround } from '../actions/locate.ts';
import { printable } from './printable.ts';
import type { Shell } from './shell.ts';

/** What bare `lstack` runs. As commander's default command it would swallow every mistyped one. */
export const HOME = 'home';

export function addHome(program: Command, shell: Shell): void {
  program.command(HOME, { hidden: true }).action(async () => {
    const { io, options } = shell;
    if (!options.json && options.vault === undefined && vaultAround(io.cwd) === null) {
      io.err(welcome(printable(io.cwd)));
      shell.exitCode = 2;
      return;
    }
    const [{ home }, { homeText }] = await Promise.all([import('../actions/home.ts'), import('./queue-text.ts')]);
    const state = home(shell.context(), {});
    if (options.json) shell.reply(state.queue, () => '');
    else shell.reply(state, homeText);
  });
}

function welcome(cwd: string): string {
  return `lstack turns a folder of Markdown notes into a tutor. It works in a vault: a folder with lstack.yaml.
${cwd} is not in one.

  lstack init              make this folder one
  cd <folder>              go to your vault
  lstack --vault <folder>  or open it from here
  lstack --help            see every command
`;
}
