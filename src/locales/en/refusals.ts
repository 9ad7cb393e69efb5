import { someOf } from '../../core/counted.ts';
import { type TooSoon, tooSoonInEnglish } from '../../core/scoring.ts';

/** Why a style has no quiz to give, and the way forward. */
export const refusals = {
  thisVault: 'this vault',
  dueNodes: (titles: string): string => `the nodes that are due (${titles})`,
  studiedNodes: 'the nodes that you have studied',
  list: someOf,
  nothingToAsk: (where: string): string =>
    `There is nothing to ask in ${where}. Add a card such as \`Question::Answer\` under "## Cards", or let an agent write questions with /quiz.`,
  nameNode: 'Name the node or branch to be quizzed on. `lstack due` shows what is waiting.',
  noDrill: (skipped: readonly { title: string; why: TooSoon }[]): string =>
    `Nothing is ready for a drill today.${skipped.map(({ title, why }) => ` Skipped ${title}: ${tooSoonInEnglish(why)}.`).join('')} See what is next with \`lstack due\`, or practise with \`lstack quiz <node> --practice\`.`,
  mistakesNotStored: (where: string): string =>
    `The open mistakes in ${where} are on questions that are not stored. An agent can ask them again with /quiz, or leave out --mistakes.`,
  noMistakes: (where: string): string => `There is no open mistake to practise in ${where}. Leave out --mistakes.`,

  noBranch: 'No branch has been studied yet. Study one first; `lstack due` shows where to begin.',
  allNew: (title: string): string =>
    `Every node of "${title}" is still new, and new nodes are never asked. Study it first, or name another branch.`,
  allSeen: (title: string): string =>
    `"${title}" has no stored question that you have not seen. Add cards, let an agent write questions with /unit-quiz, or go over the seen ones with \`lstack quiz --practice\`.`,
  unitSize: (fewest: number, most: number, count: number): string =>
    `A unit quiz has ${fewest} to ${most} questions, not ${count}. Give a --count in that range, or use the standard style.`,

  noBank:
    'An exam asks bank items only, and problems/bank/ has none that can be asked. Put a JSON or YAML bank there, run `lstack lint` if one is there already, or choose another --style.',
  allBlocked: (named: string, needsImages: boolean): string =>
    `Every item that fits is blocked: ${named}. ${needsImages ? 'An agent can show images, with /exam-quiz' : 'Supply the files that they need'}; or widen the quiz.`,
  noItemOf: (path: string): string =>
    `No bank item belongs to ${path}. Give items its id as their \`node\`, give it a \`chapter\` property, or name no node.`,
  noItemIn: (path: string | undefined, chapter: number, onward: boolean, known: string): string =>
    `No bank item${path === undefined ? '' : ` of ${path}`} is in chapter ${chapter}${onward ? ' or later' : ''}. ${known === '' ? 'None has a chapter or phase, so leave the option out.' : `There are items in chapters ${known}.`}`,
  noMissedItem: 'None of these bank items is an open mistake. Leave out --mistakes.',
  outOfScope: (saved: boolean, types: string, untagged: number, others: string): string =>
    `${saved ? 'The saved scope' : 'The source type'} ${types} leaves out every item that fits (${untagged} untagged${others === '' ? '' : `, the rest ${others}`}). Take them all with \`--source-type all\`, or name another type.`,
  noSourceType: (given: string, types: string, every: string): string =>
    `There is no source type ${given}. Expected ${types} or ${every}.`,
  bothChapters: 'Give --chapter for one chapter or --from-chapter for it and later ones, not both.',
  needsChapter: 'The mode shore_up needs a chapter. Add --chapter N or --from-chapter N.',
  needsSourceType: '--save-scope needs a --source-type to save; `--source-type all` clears the scope.',

  aboveLevel:
    'Every stored question here is above your level. Try --style flash, add a card, or let an agent write a question with /dojo.',
  nothingStudied: (where: string): string =>
    `The dojo never asks about a new node, and nothing in ${where} has been studied. Study a node first (\`lstack due\` shows where to begin), or try its cards with --style flash.`,
  nothingWaiting: (where: string, soonest: string | undefined): string =>
    `Nothing in ${where} is missed, due or unseen: ${soonest === undefined ? 'every question there is retired' : `the next question is due on ${soonest}`}. To go through them anyway, use --practice in place of --style flash.`,
};
