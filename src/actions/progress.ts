import * as z from 'zod/mini';
import { type Report, reportOf } from '../progress/report.ts';
import { openBanks } from '../vault/banks.ts';
import { openVault, type Vault } from '../vault/open.ts';
import { readTotals } from '../vault/totals.ts';
import { action } from './action.ts';

/** So that every door words a report as the pages do. */
export { beltOf, factsOf, percent, scoreOf, share, tablesOf } from '../views/progress/tables.ts';

export interface Progress extends Report {
  warnings: string[];
}

export const progress = action(z.strictObject({}), (context): Progress => progressOf(openVault(context)));

export function progressOf({ root, tree, settings, today }: Vault): Progress {
  const { totals, warnings } = readTotals(root);
  const bank = openBanks(root, tree).questions;
  return { ...reportOf({ totals, tree, bank, settings, today }), warnings };
}
