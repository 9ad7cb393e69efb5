import * as z from 'zod/mini';
import type { Draft } from '../../../changes/proposal.ts';
import { commandLine } from '../../../core/command-line.ts';
import { many, someOf } from '../../../core/counted.ts';
import { LstackError } from '../../../core/errors.ts';
import type { Question } from '../../../core/model/question.ts';
import { uniqueTags } from '../../../core/model/tags.ts';
import { openingOf } from '../../../quiz/questions/identity.ts';
import { findCards } from '../../../quiz/questions/search.ts';
import type { Vault } from '../../../vault/read/open.ts';
import { action, nodeInput, whereInput, yesInput } from '../../action.ts';
import { propose } from '../propose.ts';
import type { CardsChange } from './chosen.ts';
import { moveChosen } from './moving.ts';
import { deleteChosen, retagChosen } from './notes.ts';
import { resetCards, suspendCards } from './schedules.ts';

/** How many notes and cards a summary names. */
const NAMED = 5;

const tagsInput = (description: string): z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>> =>
  z.optional(z.array(z.string().check(z.trim(), z.minLength(1, 'name a tag.')))).check(z.describe(description));

/** The changes that can be made to many cards at once. */
export const CHANGE_INPUTS = {
  delete: z.optional(z.boolean()).check(z.describe('Remove it: both its directions, or this gap of a cloze.')),
  suspend: z.optional(z.boolean()).check(z.describe('Stop asking it. A term or a bank item can be suspended too.')),
  resume: z.optional(z.boolean()).check(z.describe('Ask a suspended one again.')),
  reset: z.optional(z.boolean()).check(z.describe('Make it new again.')),
  add_tag: tagsInput('Tags to add.'),
  remove_tag: tagsInput('Tags to remove.'),
  move_to: z.optional(nodeInput).check(z.describe('The topic to move it to.')),
};
type Changes = z.output<z.ZodMiniObject<typeof CHANGE_INPUTS>>;

/** Makes one change to every card that matches a query: one summary, one yes and one undo. */
export const editCards = action(
  z.strictObject({ where: whereInput, ...CHANGE_INPUTS, yes: yesInput }),
  (context, { where, yes, ...changes }) => {
    if (countChanges(changes) !== 1) {
      const flags = '--suspend, --resume, --reset, --delete, --move-to, or --add-tag and --remove-tag';
      throw new LstackError('usage', `With --where, give one of ${flags}.`);
    }
    return propose(context, yes, (vault) => {
      const { tree, settings, today, catalog } = vault;
      const chosen = findCards({ tree, settings, today, catalog, totals: vault.evidence().totals }, where);
      const refresh = commandLine('edit', [], ['--where', where, ...flagsOf(changes)]);
      return { ...draftFor(vault, chosen, changes), refresh };
    });
  },
);

/** Adding and removing tags together is one change. */
export function countChanges({ add_tag = [], remove_tag = [], move_to, ...rest }: Changes): number {
  const asked = [rest.delete, rest.suspend, rest.resume, rest.reset, move_to, add_tag.length + remove_tag.length];
  return asked.filter(Boolean).length;
}

export function flagsOf(changes: Changes): string[] {
  const { add_tag = [], remove_tag = [], move_to } = changes;
  return [
    ...(['delete', 'suspend', 'resume', 'reset'] as const).flatMap((name) => (changes[name] ? `--${name}` : [])),
    ...add_tag.flatMap((tag) => ['--add-tag', tag]),
    ...remove_tag.flatMap((tag) => ['--remove-tag', tag]),
    ...(move_to === undefined ? [] : ['--move-to', move_to]),
  ];
}

/** The whole change is one part, so that a card cannot leave one note without arriving in the other. */
export function draftFor(vault: Vault, chosen: readonly Question[], changes: Changes): Omit<Draft, 'refresh'> {
  const { say, changed, parts, effects, leftOut } = changeOf(vault, chosen, changes);
  if (chosen.length === 0) return { parts: [], summary: 'Nothing to change: no card matches.' };
  if (changed.length === 0) return { parts: [], summary: ['Nothing to change.', ...leftOut].join('\n') };
  const [order, about] = say(many(changed.length, 'card'));
  const places = new Set(
    changed.map(({ node, bank }) => vault.tree.get(node ?? '')?.title ?? bank?.file ?? node ?? ''),
  );
  const examples = changed.slice(0, NAMED).map(({ prompt }) => `- ${openingOf(prompt)}`);
  const more = changed.length > NAMED ? [`- and ${(changed.length - NAMED).toLocaleString('en')} more`] : [];
  const summary = [
    `### ${order}`,
    `From ${someOf(
      [...places].map((place) => `"${place}"`),
      NAMED,
    )}:`,
    ...examples,
    ...more,
    '',
    ...effects,
    ...leftOut,
  ].join('\n');
  const part = {
    key: 'cards',
    writes: parts.flatMap(({ writes }) => writes),
    changes: parts.flatMap((own) => own.changes),
    events: parts.flatMap(({ events }) => events),
    records: [`${order}.`],
  };
  return { parts: [part], summary, about };
}

function changeOf(vault: Vault, chosen: readonly Question[], changes: Changes): CardsChange {
  if (changes.suspend || changes.resume) return suspendCards(vault, chosen, changes.suspend === true);
  if (changes.reset) return resetCards(vault, chosen);
  if (changes.delete) return deleteChosen(vault, chosen);
  if (changes.move_to !== undefined) return moveChosen(vault, chosen, changes.move_to);
  // As in Anki, a space separates two tags.
  const tagsIn = (given: readonly string[] = []): string[] => uniqueTags(given.flatMap((tags) => tags.split(/\s+/)));
  return retagChosen(vault, chosen, tagsIn(changes.add_tag), tagsIn(changes.remove_tag));
}
