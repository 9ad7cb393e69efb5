import type { Command } from 'commander';
import { LstackError } from '../core/errors.ts';
import { examples, GROUPS } from './help.ts';
import { addQuizOptions } from './quiz-options.ts';
import type { Shell } from './shell.ts';
import type { Wish } from './terminal/session.ts';

export function addQuiz(program: Command, shell: Shell): void {
  addQuizOptions(program.command('quiz'))
    .helpGroup(GROUPS.study)
    .description('take a quiz in the terminal, or go on with the open one')
    .addHelpText(
      'after',
      examples({
        'lstack quiz heaps': 'a test of one node or branch',
        'lstack quiz': 'go on after Ctrl-C, or pick from what is due',
        'lstack quiz graphs --practice': 'every question of the branch, with no score',
        'lstack quiz --style exam --chapter 3': 'a checkpoint from your question bank',
        'lstack quiz --mistakes': 'only what you got wrong',
      }),
    )
    .action((node: string | undefined, options: Wish) => sit(shell, { ...options, node }));

  const drill = addQuizOptions(program.command('drill'))
    .helpGroup(GROUPS.study)
    .description('take one mixed quiz on all that is due today')
    .addHelpText('after', examples({ 'lstack drill': "today's queue", 'lstack drill graphs': 'one branch of it' }))
    .action((node: string | undefined, options: Wish) => sit(shell, { style: 'drill', ...options, node }));
  for (const option of drill.options) {
    option.hideHelp(['style', 'alone', 'mistakes'].includes(option.name()) || option.description.startsWith('exam:'));
  }
}

async function sit(shell: Shell, wish: Wish): Promise<void> {
  if (!shell.canAsk) {
    const way = 'Programs and agents run a quiz with `lstack proctor`; see `lstack proctor --help`.';
    throw new LstackError('usage', `This quiz needs a person at a terminal, and no --json or --no-input. ${way}`);
  }
  const [{ runSession }, { TerminalKeyboard }] = await Promise.all([
    import('./terminal/session.ts'),
    import('./terminal/terminal-keyboard.ts'),
  ]);
  const keyboard = new TerminalKeyboard(process.stdin, process.stdout);
  try {
    await runSession(shell, keyboard, wish);
  } finally {
    keyboard.release();
  }
}
