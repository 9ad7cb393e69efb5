import type { Command } from 'commander';
import { LstackError } from '../core/errors.ts';
import { examples, GROUPS } from './help.ts';
import { offer, yesOption } from './offer.ts';
import { repeatable } from './repeatable.ts';
import type { Shell } from './shell.ts';

type Lists = Partial<Record<'asked' | 'aha' | 'open', string[]>>;

export function addWrapUp(program: Command, shell: Shell): void {
  program
    .command('wrap-up')
    .helpGroup(GROUPS.propose)
    .description("draft today's note in log/ from your quizzes, results and study")
    .argument('[notes]', 'Markdown under the headings Covered, Questions asked, Aha and Open threads')
    .option('--asked <text>', 'a question that you asked; can be repeated', repeatable)
    .option('--aha <text>', 'something that clicked; can be repeated', repeatable)
    .option('--open <text>', 'something to come back to; can be repeated', repeatable)
    .option('--minutes <n>', 'how long you studied', Number)
    .option('--mode <mode>', 'agent or solo (default: solo)')
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack wrap-up': 'all that has happened today since the last note',
        'lstack wrap-up --minutes 40 --open "Why is heapify linear?"': 'with your own words',
        'lstack wrap-up -': 'any one text can be -, for standard input',
      }),
    )
    .action(async (notes: string | undefined, { asked = [], aha = [], open = [], ...options }: Lists) => {
      if ([notes, ...asked, ...aha, ...open].filter((text) => text === '-').length > 1) {
        const way = 'Send it all to `wrap-up -`, under the headings Questions asked, Aha and Open threads.';
        throw new LstackError('usage', `Only one text can come from standard input. ${way}`);
      }
      const context = shell.context();
      const read = (texts: string[]): Promise<string[]> => Promise.all(texts.map((text) => shell.text(text)));
      const lists = { asked: await read(asked), aha: await read(aha), open: await read(open) };
      const { wrapUp } = await import('../actions/wrap-up.ts');
      await offer(shell, wrapUp(context, { ...options, ...lists, notes: await shell.text(notes ?? '') }));
    });
}
