import type { Command } from 'commander';
import { VERSION } from '../core/version.ts';
import { examples, GROUPS } from './help.ts';
import type { Shell } from './shell.ts';

export function addVersion(program: Command, shell: Shell): void {
  program
    .command('version')
    .helpGroup(GROUPS.upkeep)
    .description('the version of this program')
    .addHelpText('after', examples({ 'lstack version': 'to quote when you report a fault' }))
    .action(() => shell.reply({ version: VERSION }, ({ version }) => version));
}
