import type { Command } from 'commander';
import { LstackError } from '../core/errors.ts';
import { examples, GROUPS } from './help.ts';
import { offer, yesOption } from './offer.ts';
import { repeatable } from './repeatable.ts';
import type { Shell } from './shell.ts';

type Options = Partial<Record<'title' | 'summary' | 'tree', string> & Record<'prereq' | 'source', string[]>>;

export function addNew(program: Command, shell: Shell): void {
  program
    .command('new')
    .helpGroup(GROUPS.propose)
    .description('make a node, or a whole tree of them from an outline')
    .argument('[id]', "the node's file name, without .md (default: made from the title)")
    .option('--title <title>', 'its heading (default: made from the id)')
    .option('--parent <node>', 'the node to put it, or the tree, under')
    .option('--kind <kind>', 'concept, fact or procedure (default: concept)')
    .option('--prereq <node>', 'a node to learn first; can be repeated', repeatable)
    .option('--source <citation>', 'where it comes from; can be repeated', repeatable)
    .option('--summary <text>', 'the text of its Summary')
    .option('--tree <file>', 'a Markdown outline or JSON of many nodes; - for standard input')
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack new tries --parent trees --prereq hash-tables': 'one node, in kb/trees/',
        'lstack new --title "B-trees"': 'the id comes from the title',
        'lstack new --tree syllabus.md': 'a node for each line, such as "- Heaps (needs: Arrays)"',
      }),
    )
    .action(async (id: string | undefined, { prereq, source = [], title, summary, tree, ...options }: Options) => {
      if ([id, title, summary, tree, ...source].filter((text) => text === '-').length > 1) {
        throw new LstackError('usage', 'Only one text can come from standard input. Send JSON to `new --tree -`.');
      }
      const context = shell.context();
      const { newNodes, readTreeFile } = await import('../actions/new.ts');
      const read = async (text: string | undefined): Promise<string | undefined> => text && shell.text(text);
      const input = {
        ...options,
        id: await read(id),
        title: await read(title),
        summary: await read(summary),
        prereqs: prereq,
        sources: await Promise.all(source.map(read)),
        tree: tree === undefined || tree === '-' ? await read(tree) : readTreeFile(shell.io.cwd, tree),
      };
      await offer(shell, newNodes(context, input));
    });
}
