import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { LstackError } from '../core/errors.ts';
import { nearest } from '../core/suggest.ts';
import type { Context } from '../vault/context.ts';
import { areViewsMerged } from '../vault/write/merged-views.ts';
import { viewsOwedFor } from '../vault/write/views-owed.ts';

/** A use case, the same behind every door: checked input in, plain JSON data out. */
export interface Action<Schema extends z.ZodMiniType, Output> {
  (context: Context, input: z.input<Schema>): Output;
  /** For input whose shape no compiler has seen, such as a request's body. It is checked all the same. */
  fromOutside(context: Context, raw: unknown): Output;
  input: Schema;
}

/** An action's input type. A door types its flags with it, so a flag that the action lacks fails to compile. */
export type InputOf<Of extends { input: z.ZodMiniType }> = z.input<Of['input']>;

/** Makes an action. Each first completes any apply that was killed, so no action sees half-written changes. */
export function action<Schema extends z.ZodMiniType, Output>(
  input: Schema,
  run: (context: Context, input: z.output<Schema>) => Output,
): Action<Schema, Output> {
  const checked = (context: Context, raw: unknown): Output => {
    const parsed = input.safeParse(raw, { error: english().localeError, reportInput: true });
    if (!parsed.success) throw new LstackError('usage', parsed.error.issues.slice(0, 3).map(describe).join('; '));
    context.store.recover?.();
    const request = context.request ?? {};
    const output = run({ ...context, request }, parsed.data);
    const save = (): void => request.saveCaches?.();
    if (output instanceof Promise) output.then(save, () => {});
    else save();
    return output;
  };
  return Object.assign(checked, { input, fromOutside: checked });
}

/**
 * Whether a killed write has left the views behind, or git has merged them. If so, a door loads and calls `rebuildOwed`.
 * `action` cannot do that itself, as every quiz step would then load the code of the views.
 */
export function owesViews({ store }: Context, { leavesMerged = false } = {}): boolean {
  store.recover?.();
  return viewsOwedFor(store) !== null || (!leavesMerged && areViewsMerged(store));
}

function describe(issue: z.core.$ZodIssue): string {
  const { path, input } = issue;
  const choices = issue.code === 'invalid_value' ? issue.values.filter((value) => typeof value === 'string') : [];
  const meant = typeof input === 'string' ? nearest(input, choices) : null;
  const message = meant === null ? issue.message : `${issue.message.replace(/\.$/, '')}. Did you mean ${meant}?`;
  const place = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return place === '' ? message : `${place.replace(/^\./, '')}: ${message}`;
}

export const nodeInput = z
  .string()
  .check(z.trim(), z.minLength(1, 'name a topic.'), z.describe("A topic's id, title or alias, in any letter case."));

/** Never empty: a script's unset variable must not choose every card. */
export const whereInput = z
  .string()
  .check(
    z.trim(),
    z.minLength(1, 'give a query, such as tag:leech, or * for every card.'),
    z.describe('Only the cards that match this query, as `cards` finds them.'),
  );

export const confidenceInput = z
  .literal([1, 2, 3, 4], 'expected 1, 2, 3 or 4, from a guess to certain.')
  .check(z.describe('How sure the learner said they were, from 1 (a guess) to 4 (certain). Never inferred.'));

export const proposalInput = z
  .optional(z.string())
  .check(z.describe("The proposal's id. It can be left out when only one is pending."));

export const yesInput = z
  .optional(z.boolean())
  .check(z.describe('Write at once, without a preview first. Only when the learner has already agreed.'));

export const limitInput = z
  .optional(z.int('expected a whole number, 1 or more.').check(z.gte(1, 'expected a whole number, 1 or more.')))
  .check(z.describe('At most so many of each list. The reply has the full count.'));
