import * as z from 'zod/mini';

export const nodeInput = z
  .string()
  .check(z.trim(), z.minLength(1, 'name a node.'), z.describe("A node's id, title or alias, in any letter case."));

export const confidenceInput = z
  .literal([1, 2, 3, 4], 'expected 1, 2, 3 or 4, from a guess to certain.')
  .check(z.describe('How sure the learner said they were, from 1 (a guess) to 4 (certain). Never inferred.'));

export const proposalInput = z
  .optional(z.string())
  .check(z.describe("The proposal's id. It can be left out when only one is pending."));

export const yesInput = z
  .optional(z.boolean())
  .check(z.describe('Write at once, without a preview first. Only when the learner has already agreed.'));
