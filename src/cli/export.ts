import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ExportReply } from '../actions/export.ts';
import { counted } from '../core/counted.ts';
import { examples, GROUPS } from './help.ts';
import { paragraphs } from './layout.ts';
import { printable } from './printable.ts';
import type { Shell } from './shell.ts';

export function addExport(program: Command, shell: Shell): void {
  program
    .command('export')
    .helpGroup(GROUPS.read)
    .description('your cards, answers or graph, for Anki, a spreadsheet or Obsidian')
    .argument('[node]', 'only this node and its descendants')
    .option('--format <format>', 'anki, csv, history, bases or canvas (default: by the extension of --out)')
    .option('--out <file>', 'the file to write (default: standard output)')
    .option('--force', 'replace that file if it exists')
    .addHelpText(
      'after',
      examples({
        'lstack export --format anki --out cards.txt': 'every card, for Anki',
        'lstack export graphs --out graphs.csv': 'the cards of one branch, for a spreadsheet',
        'lstack export --format history --out answers.csv': 'every answer that you gave',
        'lstack export --out study.base': 'tables of due and weak nodes, for Obsidian',
        'lstack export --out map.canvas': 'the graph, for Obsidian',
      }),
    )
    .action(async (node: string | undefined, options: { format?: string; out?: string; force?: boolean }) => {
      const { exportVault } = await import('../actions/export.ts');
      const out = options.out === '-' ? undefined : options.out && resolve(shell.io.cwd, options.out);
      const reply = exportVault(shell.context(), { ...options, node, out });
      shell.warn(reply.warnings);
      if (reply.text === null || shell.options.json) return shell.reply(reply, writtenText);
      // A pipe gets the exact text, and the remarks stay out of it.
      shell.io.out(shell.io.interactive ? printable(reply.text) : reply.text);
      const remarks = paragraphs(...remarksOn(reply));
      if (remarks !== '') shell.io.err(`${printable(remarks)}\n`);
    });
}

function writtenText(reply: ExportReply): string {
  return paragraphs([`Wrote ${counted(reply.count, reply.unit)} to ${reply.file}.`, reply.advice], ...remarksOn(reply));
}

function remarksOn({ skipped, media }: ExportReply): string[][] {
  const listed = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : [title, ...lines.map((line) => `  ${line}`)];
  return [
    listed(
      'Left out:',
      skipped.map(({ where, why }) => `${where}: ${why}`),
    ),
    listed('Copy into the collection.media folder of your Anki profile:', media),
  ];
}
