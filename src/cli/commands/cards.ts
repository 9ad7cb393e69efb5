import type { Command } from 'commander';
import { LstackError } from '../../core/errors.ts';
import { examples, GROUPS } from '../options.ts';
import type { Shell } from '../shell.ts';

/** Each answer that a person sees can cost a test, so a wide search does not print them all. */
const SHOWN_TO_A_PERSON = 20;

export function addCards(program: Command, shell: Shell): void {
  program
    .command('cards')
    .helpGroup(GROUPS.read)
    .description('the cards that match a search, written as in Anki')
    .argument('[query...]', 'words, "a phrase", *, -not, or, ( ), tag:, deck:, is:, prop:, front:, back:')
    .option('--limit <n>', `at most so many cards (default: ${SHOWN_TO_A_PERSON}, and all in JSON)`, Number)
    .option('--sort <order>', 'deck, front, due (soonest first) or lapses (most first)')
    .option('--reverse', 'in the opposite order')
    .option('--no-answers', 'leave out the answers, so that a test today still counts')
    // A query can begin with a minus.
    .allowUnknownOption()
    .addHelpText(
      'after',
      examples({
        'lstack cards heap': 'with this in the question or the answer',
        'lstack cards "is:suspended -tag:leech"': 'is: takes due, new, learn, review, suspended or leech',
        'lstack cards "prop:lapses>3" --sort lapses': 'prop: takes lapses, due, ivl, s, d or r',
      }),
    )
    .action(async (words: string[], flags: { limit?: number }) => {
      const unknown = words.find((word) => /^--[a-z]/.test(word));
      if (unknown) throw new LstackError('usage', `Unknown option ${unknown}. \`lstack cards --help\` lists them.`);
      const { cards } = await import('../../actions/look/cards.ts');
      const query = await shell.text(words.join(' '));
      const forPerson = shell.options.json ? {} : { limit: SHOWN_TO_A_PERSON, shown: true };
      const found = cards.fromOutside(shell.context(), { query, ...forPerson, ...flags });
      shell.reply(found, shell.options.json ? String : (await import('../text/cards.ts')).foundText);
    });
}
