import type { Command } from 'commander';
import { examples, GROUPS } from './help.ts';
import type { Shell } from './shell.ts';

export function addPlan(program: Command, shell: Shell): void {
  program
    .command('plan')
    .helpGroup(GROUPS.read)
    .description('whether your exams fit your time, or the path to a goal')
    .argument('[node]', 'a goal: its id, title or alias')
    .option('--all', 'show long lists in full')
    .addHelpText(
      'after',
      examples({
        'lstack plan': 'your exams, and the load of the coming days',
        'lstack plan heaps': 'what to learn on the way to a node, in order',
        'lstack set --settings exam_date=2027-06-15': 'set an exam for the whole vault',
      }),
    )
    .action(async (node: string | undefined, { all = false }: { all?: boolean }) => {
      const [{ plan }, { examsText, goalText }] = await Promise.all([
        import('../actions/plan.ts'),
        import('./plan-text.ts'),
      ]);
      shell.reply(plan(shell.context(), { node }), (data, paint) =>
        'goal' in data ? goalText(data, paint, all) : examsText(data, paint, all),
      );
    });
}
