import type { Command } from 'commander';
import { LstackError } from '../../core/errors.ts';
import { offer, yesOption } from '../offer.ts';
import { examples, GROUPS, repeatable } from '../options.ts';
import type { Shell } from '../shell.ts';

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
      .argument('<topic>', 'its id, title or alias')
      .addOption(yesOption())
      .addHelpText('after', examples(lines))
      .action(async function (this: Command) {
        const [node = '', given] = this.args;
        const options = { ...this.opts(), ...(given !== undefined && { notes: await shell.text(given) }) };
        const actions = await import('../../actions/study/record.ts');
        const named = await shell.text(node);
        if (action === 'study' && given === undefined && !shell.options.json) await showIfNew(shell, named);
        await offer(shell, actions[action].fromOutside(shell.context(), { node: named, ...options }));
      });

  add('record', 'record', 'record a test that you took elsewhere', {
    'lstack record heaps --result 4/5': 'four right out of five',
    'lstack record heaps --result fail --confidence 3': 'a fail, though you felt sure',
  })
    .requiredOption('--result <result>', 'n/m, pass or fail')
    .option('--confidence <1-4>', 'how sure you were, from 1 (a guess) to 4 (certain)', Number);
  add('study', 'study', 'read a new topic, or note that you studied any topic today', {
    'lstack study heaps': 'a test counts toward its status from tomorrow',
    'lstack study heaps -': 'with its summary and cards from standard input, in one preview',
  }).argument('[notes]', 'Markdown to add, under headings such as Summary and Cards');
  add('hint', 'hint', 'note that you needed a hint, which brings the next test closer', {
    'lstack hint heaps --yes': 'count the hint without asking',
  });
  add('give-up', 'giveUp', 'note that you gave up on a problem, which counts as a fail', {
    'lstack give-up heaps': 'the topic comes back tomorrow',
  });
}

/** The queue sends the learner to `study` to start on a node, so there they must find what to read. */
async function showIfNew(shell: Shell, node: string): Promise<void> {
  const { show, showToLearner } = await import('../../actions/look/show.ts');
  const { status, heading } = show(shell.context(), { node, cards: false });
  if (status !== 'new' || heading) return;
  const { materialText } = await import('../text/show.ts');
  shell.reply(showToLearner(shell.context(), { node }), materialText);
  shell.say('');
}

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
      const { wrapUp } = await import('../../actions/study/wrap-up.ts');
      await offer(shell, wrapUp(context, { ...options, ...lists, notes: await shell.text(notes ?? '') }));
    });
}
