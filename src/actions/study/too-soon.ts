import * as z from 'zod/mini';
import { tooSoonInEnglish } from '../../core/schedule/scoring.ts';
import { openVault } from '../../vault/read/open.ts';
import { openQuestions } from '../../vault/read/questions.ts';
import { action } from '../action.ts';

/** Why a test of the first of these nodes would not count today, if that holds for them all. Otherwise null. */
export const allTooSoon = action(z.strictObject({ nodes: z.array(z.string()) }), (context, input): string | null => {
  const vault = openVault(context);
  const { store } = openQuestions(vault);
  const reasons = input.nodes.map((id) => store.tooSoon(vault.tree.find(id)));
  const [first] = reasons;
  return first && !reasons.includes(null) ? tooSoonInEnglish(first) : null;
});
