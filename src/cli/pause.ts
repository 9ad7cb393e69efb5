import type { Command } from 'commander';
import { examples, GROUPS } from './help.ts';
import { offer, yesOption } from './offer.ts';
import type { Shell } from './shell.ts';

const VERBS = [
  ['pause', 'set a node and its branch aside: out of the queue, with their dates kept'],
  ['resume', 'bring a paused node and its branch back into the queue'],
] as const;

export function addPause(program: Command, shell: Shell): void {
  for (const [verb, description] of VERBS) {
    program
      .command(verb)
      .helpGroup(GROUPS.propose)
      .description(description)
      .argument('<node>', 'its id, title or alias')
      .option('--alone', 'leave the nodes below it as they are')
      .addOption(yesOption())
      .addHelpText(
        'after',
        examples({
          [`lstack ${verb} graphs`]: 'the whole branch',
          [`lstack ${verb} graphs --alone`]: 'just that node',
        }),
      )
      .action(async (node: string, { alone, yes }: { alone?: boolean; yes?: boolean }) => {
        const actions = await import('../actions/pause.ts');
        await offer(shell, actions[verb](shell.context(), { node: await shell.text(node), alone, yes }));
      });
  }
}
