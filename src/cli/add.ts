import type { Command } from 'commander';
import { LstackError } from '../core/errors.ts';
import { examples, GROUPS } from './help.ts';
import { offer, yesOption } from './offer.ts';
import { repeatable } from './repeatable.ts';
import type { Shell } from './shell.ts';

export function addAdd(program: Command, shell: Shell): void {
  program
    .command('add')
    .helpGroup(GROUPS.propose)
    .description("add to a node's section or cards, to a bank, or to a problem sheet")
    .argument('[node]', 'its id, title or alias; a bank or a sheet needs none')
    .argument('[text]', 'what to add, or - for standard input; put -- before a text that begins with a dash')
    .option('--section <name>', 'add to this section of the node')
    .option('--cards', 'add cards, in card syntax or as JSON [{front, back}]')
    .option('--bank <name>', 'add a JSON list of items to this bank in problems/bank/')
    .option('--sheet <name>', 'add to problems/<name>.md')
    .option('--replace', 'in place of what the section or sheet holds')
    .option('--source <citation>', "add to the node's sources too; can be repeated", repeatable)
    .option('--ai', 'mark bank items that state no source as written by an AI')
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack add heaps --section Aha "The array is the tree"': 'one more item',
        'lstack add heaps --section Summary --replace -': 'a new summary, from standard input',
        'lstack add heaps --cards "Cost of a peek?::O(1)"': 'a card',
        'lstack add --bank week-3 --ai -': 'questions that an AI wrote',
        'lstack add --sheet week-3 -': 'a problem sheet',
      }),
    )
    .action(async (first: string | undefined, second: string | undefined, options: object) => {
      if (first === undefined) throw new LstackError('usage', 'Give the text to add. Add --help to see examples.');
      const { add } = await import('../actions/add.ts');
      const node = second === undefined ? undefined : first;
      const text = await shell.text(second ?? first);
      await offer(shell, add(shell.context(), { node, text, ...options }));
    });
}
