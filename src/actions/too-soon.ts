import * as z from 'zod/mini';
import { whyNotDelayed } from '../core/scoring.ts';
import { keysShownByNode } from '../progress/keys-shown.ts';
import { newFileId } from '../vault/evidence-file.ts';
import { readHistoryAfter } from '../vault/history.ts';
import { openVault } from '../vault/open.ts';
import { action } from './action.ts';

const DAY_MS = 86_400_000;
/** A file is named for when its quiz began, in UTC, and a key can be shown a day or so later. */
const SPARE_DAYS = 3;

/** Why a test of the first of these nodes would not count today, if that holds for them all. Otherwise null. */
export const allTooSoon = action(z.strictObject({ nodes: z.array(z.string()) }), (context, input): string | null => {
  const { root, tree, settings, today } = openVault(context);
  const { scheduling } = settings;
  const since = Math.max(0, context.now.getTime() - (scheduling.delayed_min_days + SPARE_DAYS) * DAY_MS);
  const shown = keysShownByNode(readHistoryAfter(root, newFileId(new Date(since))), input.nodes);
  const why = (id: string): string | null => whyNotDelayed(tree.find(id).fields, today, scheduling, shown.get(id));
  const [first] = input.nodes;
  return first !== undefined && input.nodes.every((id) => why(id) !== null) ? why(first) : null;
});
