import type { Command } from 'commander';
import type { InputOf } from '../../actions/action.ts';
import type { add as Add } from '../../actions/edit/add.ts';
import type { edit as Edit } from '../../actions/edit/edit-card.ts';
import type { move as Move } from '../../actions/edit/move.ts';
import { LstackError } from '../../core/errors.ts';
import { offer, yesOption } from '../offer.ts';
import { ActionOption, examples, GROUPS, repeatable } from '../options.ts';
import type { Shell } from '../shell.ts';

export function addAdd(program: Command, shell: Shell): void {
  program
    .command('add')
    .helpGroup(GROUPS.propose)
    .description("add to a topic's section or cards, to a bank, or to a problem sheet")
    .argument('[topic]', 'its id, title or alias; a bank or a sheet needs none')
    .argument('[text]', 'what to add, or - for standard input; put -- before a text that begins with a dash')
    .option('--section <name>', 'add to this section of the topic')
    .option('--cards', 'add cards, in card syntax or as JSON [{front, back}]')
    .option('--bank <name>', 'add a JSON list of items to this bank in problems/bank/')
    .option('--sheet <name>', 'add to problems/<name>.md')
    .option('--replace', 'in place of what the section or sheet holds')
    .option('--source <citation>', "add to the topic's sources too; can be repeated", repeatable)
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
    .action(
      async (
        first: string | undefined,
        second: string | undefined,
        options: Omit<InputOf<typeof Add>, 'node' | 'text'>,
      ) => {
        if (first === undefined) throw new LstackError('usage', 'Give the text to add. Add --help to see examples.');
        const { add } = await import('../../actions/edit/add.ts');
        const node = second === undefined ? undefined : first;
        const text = await shell.text(second ?? first);
        await offer(shell, add(shell.context(), { node, text, ...options }));
      },
    );
}

type NewOptions = Partial<
  Record<'title' | 'summary' | 'cards' | 'tree', string> & Record<'prereq' | 'source', string[]>
>;

export function addNew(program: Command, shell: Shell): void {
  program
    .command('new')
    .helpGroup(GROUPS.propose)
    .description('make a topic, or a whole tree of them from an outline')
    .argument('[id]', "the topic's file name, without .md (default: made from the title)")
    .option('--title <title>', 'its heading (default: made from the id)')
    .option('--parent <topic>', 'the topic to put it, or the tree, under')
    .option('--kind <kind>', 'concept, fact or procedure (default: concept)')
    .option('--prereq <topic>', 'a topic to learn first; can be repeated', repeatable)
    .option('--source <citation>', 'where it comes from; can be repeated', repeatable)
    .option('--summary <text>', 'the text of its Summary')
    .option('--cards <text>', 'its cards, in card syntax or as JSON')
    .option('--tree <file>', 'a Markdown outline or JSON of many topics; - for standard input')
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack new tries --parent trees --prereq hash-tables': 'one topic, in kb/trees/',
        'lstack new --title "B-trees"': 'the id comes from the title',
        'lstack new --tree syllabus.md': 'a topic for each line, such as "- Heaps (needs: Arrays)"',
      }),
    )
    .action(
      async (id: string | undefined, { prereq, source = [], title, summary, cards, tree, ...options }: NewOptions) => {
        if ([id, title, summary, cards, tree, ...source].filter((text) => text === '-').length > 1) {
          throw new LstackError('usage', 'Only one text can come from standard input. Send JSON to `new --tree -`.');
        }
        const context = shell.context();
        const { newNodes } = await import('../../actions/edit/new.ts');
        const { readNamedFile } = await import('../../disk/user-files.ts');
        const read = async (text: string | undefined): Promise<string | undefined> => text && shell.text(text);
        const input = {
          ...options,
          id: await read(id),
          title: await read(title),
          summary: await read(summary),
          cards: await read(cards),
          prereqs: prereq,
          sources: await Promise.all(source.map((citation) => shell.text(citation))),
          tree: tree === undefined || tree === '-' ? await read(tree) : readNamedFile(shell.io.cwd, tree),
        };
        await offer(shell, newNodes(context, input));
      },
    );
}

interface SetOptions {
  settings?: boolean;
  mission?: string;
  yes?: boolean;
}

const FROM_INPUT = /^[^=]+=-$/;

export function addSet(program: Command, shell: Shell): void {
  program
    .command('set')
    .helpGroup(GROUPS.propose)
    .description("change a topic's properties or title, the settings, or your mission")
    .argument('[topic]', 'its id, title or alias; none with --settings or --mission')
    .argument('[key=value...]', 'an empty value removes; key+=item and key-=item change a list')
    .option('--settings', 'change lstack.yaml, with dotted keys')
    .option('--mission <text>', 'the new text of MISSION.md; - for standard input')
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack set heaps kind=procedure prereqs+=arrays': 'two changes in one preview',
        'lstack set heaps "title=Binary heaps"': 'a new heading; the file keeps its name',
        'lstack set --settings schedule.minutes_per_session=30': 'shorter sessions',
      }),
    )
    .action(async (node: string | undefined, rest: string[], { settings, mission, yes }: SetOptions) => {
      const given = settings && node !== undefined ? [node, ...rest] : rest;
      if (given.filter((text) => FROM_INPUT.test(text)).length + Number(mission === '-') > 1) {
        throw new LstackError('usage', 'Only one text can come from standard input. Set the other by itself.');
      }
      const context = shell.context();
      const changes = await Promise.all(
        given.map(async (text) => (FROM_INPUT.test(text) ? text.slice(0, -1) + (await shell.text('-')) : text)),
      );
      const target = settings ? { settings: changes } : { node, properties: changes };
      const { set } = await import('../../actions/edit/set.ts');
      await offer(shell, set(context, { ...target, mission: mission && (await shell.text(mission)), yes }));
    });
}

export function addMove(program: Command, shell: Shell): void {
  program
    .command('move')
    .helpGroup(GROUPS.propose)
    .description('rename a topic or give it another parent; links and history follow')
    .argument('<topic>', 'its id, title or alias')
    .option('--to <id>', 'its new id')
    .option('--title <words>', 'its new title; without --to, the id follows it')
    .option('--parent <topic>', 'its new parent')
    .option('--root', 'put it at the top of the tree')
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack move heaps --to binary-heaps': 'rename it',
        'lstack move heaps --parent trees': 'put it, with its children, under trees',
        'lstack move heaps --root': 'take it out of its parent',
      }),
    )
    .action(async (node: string, options: Omit<InputOf<typeof Move>, 'node'>) => {
      const { move } = await import('../../actions/edit/move.ts');
      await offer(shell, move(shell.context(), { node: await shell.text(node), ...options }));
    });
}

export function addDelete(program: Command, shell: Shell): void {
  program
    .command('delete')
    .helpGroup(GROUPS.propose)
    .description('delete a topic with the topics below it; an undo brings them back')
    .argument('<topic>', 'its id, title or alias')
    .addOption(yesOption())
    .addHelpText('after', examples({ 'lstack delete heaps': 'see what would go with it' }))
    .action(async (node: string, options: { yes?: boolean }) => {
      const { deleteNode } = await import('../../actions/edit/delete.ts');
      await offer(shell, deleteNode(shell.context(), { node: await shell.text(node), ...options }));
    });
}

const VERBS = [
  ['pause', 'set a topic and its branch aside: out of the queue, with their dates kept'],
  ['resume', 'bring a paused topic and its branch back into the queue'],
] as const;

export function addPause(program: Command, shell: Shell): void {
  for (const [verb, description] of VERBS) {
    program
      .command(verb)
      .helpGroup(GROUPS.propose)
      .description(description)
      .argument('<topic>', 'its id, title or alias')
      .option('--alone', 'leave the topics below it as they are')
      .addOption(yesOption())
      .addHelpText(
        'after',
        examples({
          [`lstack ${verb} graphs`]: 'the whole branch',
          [`lstack ${verb} graphs --alone`]: 'just that topic',
        }),
      )
      .action(async (node: string, { alone, yes }: { alone?: boolean; yes?: boolean }) => {
        const actions = await import('../../actions/edit/pause.ts');
        await offer(shell, actions[verb](shell.context(), { node: await shell.text(node), alone, yes }));
      });
  }
}

export function addEdit(program: Command, shell: Shell): void {
  program
    .command('edit')
    .helpGroup(GROUPS.propose)
    .description('reword, suspend, tag, move or delete a card, or many; history follows')
    .argument('[topic]', 'its id, title or alias; none with --where')
    .argument('[card]', "the card's id, as `show` gives it")
    .option('--where <query>', 'change every card that matches, as `cards` finds them')
    .option('--front <text>', 'its new front; of a cloze, the whole text with its gaps; - for standard input')
    .option('--back <text>', 'its new back; of a cloze, the words in this gap; - for standard input')
    .option('--delete', 'remove it: both its directions, or this gap of a cloze')
    .option('--suspend', 'stop asking it; this works for a term or a bank item too')
    .option('--resume', 'ask a suspended one again')
    .option('--reset', 'make it new again')
    .addOption(new ActionOption('--add-tag <tag>', 'give it a tag; can be repeated').argParser(repeatable))
    .addOption(new ActionOption('--remove-tag <tag>', 'take a tag away; can be repeated').argParser(repeatable))
    .addOption(new ActionOption('--move-to <topic>', 'move it to another topic'))
    .option('--history <id>', 'give it the history that lint asks about')
    .option('--not', "with --history: that history is another card's")
    .addOption(yesOption())
    .addHelpText(
      'after',
      examples({
        'lstack edit heaps 1k9x0c3mq2a --back "O(log n)"': 'correct an answer',
        'lstack edit heaps 1k9x0c3mq2a:r --suspend': 'stop asking the reverse direction',
        'lstack edit --where is:leech --suspend': 'every card that keeps lapsing',
      }),
    )
    .action(
      async (
        node: string | undefined,
        card: string | undefined,
        options: Omit<InputOf<typeof Edit>, 'node' | 'card'>,
      ) => {
        if (options.front === '-' && options.back === '-') {
          throw new LstackError('usage', 'Only one text can come from standard input. Edit the other by itself.');
        }
        const { edit } = await import('../../actions/edit/edit-card.ts');
        const front = options.front && (await shell.text(options.front));
        const back = options.back && (await shell.text(options.back));
        await offer(shell, edit(shell.context(), { ...options, node, card, front, back }));
      },
    );
}
