import { resolve } from 'node:path';
import type { Command } from 'commander';
import { commandLine } from '../actions/command-line.ts';
import { examples, GROUPS } from './help.ts';
import { offer, yesOption } from './offer.ts';
import { progressBar } from './progress-bar.ts';
import type { Shell } from './shell.ts';

export function addImport(program: Command, shell: Shell): void {
  program
    .command('import')
    .helpGroup(GROUPS.propose)
    .description('bring in cards and notes from Anki, Obsidian, a spreadsheet and others')
    .argument('<path>', 'a file or folder, which is only read')
    .option(
      '--format <format>',
      'such as anki, anki-text, csv, obsidian, flash, exam or codesensei (default: recognised)',
    )
    .option('--into <node>', 'the node to put it under (default: the top)')
    .option('--encoding <name>', 'of a table, such as windows-1250 (default: guessed)')
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack import Spanish.apkg': 'an Anki deck, with its media and history',
        'lstack import ~/Notes --into biology': 'a folder of Obsidian notes',
        'lstack import words.txt --format csv': 'when the format is not recognised',
      }),
    )
    .action(async (path: string, options: object) => {
      const context = shell.context();
      const { importing } = await import('../actions/import.ts');
      const bar = progressBar(shell.io);
      const input = { ...options, path: path && resolve(shell.io.cwd, path) };
      const imported = await importing(bar.show)(context, input).finally(bar.clear);
      const { proposal, applied, preview } = imported;
      if (proposal === null || applied || shell.options.json) return offer(shell, imported);
      const { vault } = shell.options;
      const full = commandLine('preview', proposal, '--full', ...(vault === undefined ? [] : ['--vault', vault]));
      return offer(shell, { ...imported, preview: `${preview}\n\nTo read every file first: ${full}` });
    });
}
