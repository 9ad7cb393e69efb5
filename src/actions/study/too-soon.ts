import * as z from 'zod/mini';
import { tooSoonInEnglish } from '../../core/schedule/scoring.ts';
import { openVault } from '../../vault/read/open.ts';
import { openQuestions } from '../../vault/read/questions.ts';
import { action } from '../action.ts';

/** Those of these nodes that a drill without an agent would skip today, by id, each with its reason. */
export const skippedByDrill = action(z.strictObject({ nodes: z.array(z.string()) }), (context, input) => {
  const vault = openVault(context);
  const { store } = openQuestions(vault);
  const skipped = new Map<string, string>();
  for (const id of input.nodes) {
    const node = vault.tree.find(id);
    const why = store.tooSoon(node);
    if (why !== null) skipped.set(id, tooSoonInEnglish(why));
    else if (vault.index.tally(node).count === 0 && store.indexed(node).length === 0) {
      skipped.set(id, 'it has no cards yet');
    }
  }
  return skipped;
});
