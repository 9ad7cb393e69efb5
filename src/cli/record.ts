import type { Command } from 'commander';
import { examples, GROUPS } from './help.ts';
import { offer, yesOption } from './offer.ts';
import type { Shell } from './shell.ts';
import { materialText } from './show.ts';

export function addRecord(program: Command, shell: Shell): void {
  const add = (
    name: string,
    action: 'record' | 'study' | 'hint' | 'giveUp',
    description: string,
    lines: Record<string, string>,
  ): Command =>
    program
      .command(name)
      .helpGroup(GROUPS.propose)
      .description(description)
      .argument('<node>', 'its id, title or alias')
      .addOption(yesOption())
      .addHelpText('after', examples(lines))
      .action(async (node: string, options: object) => {
        const actions = await import('../actions/record.ts');
        const named = await shell.text(node);
        if (action === 'study' && !shell.options.json) await showIfNew(shell, named);
        await offer(shell, actions[action](shell.context(), { node: named, ...options }));
      });

  add('record', 'record', 'record a test that you took elsewhere', {
    'lstack record heaps --result 4/5': 'four right out of five',
    'lstack record heaps --result fail --confidence 3': 'a fail, though you felt sure',
  })
    .requiredOption('--result <result>', 'n/m, pass or fail')
    .option('--confidence <1-4>', 'how sure you were, from 1 (a guess) to 4 (certain)', Number);
  add('study', 'study', 'read a new node, or note that you studied any node today', {
    'lstack study heaps': 'a test counts toward its status from tomorrow',
  });
  add('hint', 'hint', 'note that you needed a hint, which brings the review closer', {
    'lstack hint heaps --yes': 'count the hint without asking',
  });
  add('give-up', 'giveUp', 'note that you gave up on a problem, which counts as a fail', {
    'lstack give-up heaps': 'the node comes back tomorrow',
  });
}

/** The queue sends the learner to `study` to start on a node, so there they must find what to read. */
async function showIfNew(shell: Shell, node: string): Promise<void> {
  const { show, showToLearner } = await import('../actions/show.ts');
  const { status, heading } = show(shell.context(), { node, cards: false });
  if (status !== 'new' || heading) return;
  shell.reply(showToLearner(shell.context(), { node }), materialText);
  shell.say('');
}
