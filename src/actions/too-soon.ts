import * as z from 'zod/mini';
import { whyNotDelayed } from '../core/scoring.ts';
import { keysShown } from '../progress/keys-shown.ts';
import { openVault } from '../vault/open.ts';
import { readTotals } from '../vault/totals.ts';
import { action } from './action.ts';

/** Why a test of the first of these nodes would not count today, if that holds for them all. Otherwise null. */
export const allTooSoon = action(z.strictObject({ nodes: z.array(z.string()) }), (context, input): string | null => {
  const { root, tree, settings, today } = openVault(context);
  const { scheduling } = settings;
  const { totals } = readTotals(root);
  const why = (id: string): string | null =>
    whyNotDelayed(tree.find(id).fields, today, scheduling, keysShown(totals, id));
  const [first] = input.nodes;
  return first !== undefined && input.nodes.every((id) => why(id) !== null) ? why(first) : null;
});
