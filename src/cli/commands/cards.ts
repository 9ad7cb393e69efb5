import type { Command } from 'commander';
import type { cards } from '../../actions/look/cards.ts';
import { plainAnswer, plainQuestion } from '../../actions/look/plain-side.ts';
import { counted, many, someOf } from '../../core/counted.ts';
import { LstackError } from '../../core/errors.ts';
import { examples, GROUPS } from '../options.ts';
import type { Shell } from '../shell.ts';
import { paragraphs } from '../text/layout.ts';
import type { Paint } from '../text/paint.ts';

type Found = ReturnType<typeof cards>;
type InWords = (side: string) => string;

/** Each answer that a person sees can cost a test, so a wide search does not print them all. */
const SHOWN_TO_A_PERSON = 20;
const TOPICS_NAMED = 3;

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
      const { cards, withMasksInWords } = await import('../../actions/look/cards.ts');
      const query = await shell.text(words.join(' '));
      const forPerson = shell.options.json ? {} : { limit: SHOWN_TO_A_PERSON, shown: true };
      const found = cards.fromOutside(shell.context(), { query, ...forPerson, ...flags });
      shell.reply(found, (reply, paint) => foundText(reply, paint, withMasksInWords));
    });
}

function foundText({ total, cards, in_quiz, costs_test }: Found, paint: Paint, inWords: InWords): string {
  const rest = total > cards.length ? ` These are the first ${cards.length}; --limit ${total} shows them all.` : '';
  const cost = `You have seen answers of ${someOf(costs_test, TOPICS_NAMED)}, so a test of them today may not count. --no-answers avoids that.`;
  return paragraphs(...cards.map((card) => cardLines(card, paint, inWords)), [
    total === 0 ? 'No cards found.' : `${many(total, 'card')} found.${rest}`,
    ...(in_quiz > 0 ? [`Hidden until you finish the open quiz: ${many(in_quiz, 'card')}.`] : []),
    ...(costs_test.length > 0 ? [paint.yellow(cost)] : []),
  ]);
}

function cardLines(card: Found['cards'][number], paint: Paint, inWords: InWords): string[] {
  const { node, id, context, front, options = [], back, tags, due, lapses, suspended, withheld } = card;
  const when = due === null ? 'new' : `due ${due}`;
  const state = suspended ? 'suspended' : withheld ? 'withheld as faulty' : when;
  const facts = [[node, id].join(' ').trim(), state, lapses > 0 && counted(lapses, 'lapse'), tags.join(' ')];
  const below = [
    ...options.map((option, place) => `${String.fromCharCode(65 + place)}. ${option}`),
    ...(back === null ? [] : [inWords(plainAnswer(back))]),
    paint.dim(facts.filter(Boolean).join(' · ')),
  ];
  return [
    ...(context ? [paint.dim(context)] : []),
    paint.bold(inWords(plainQuestion(front))),
    ...below.map((text) => text.replace(/^/gm, '  ')),
  ];
}
