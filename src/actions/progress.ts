import * as z from 'zod/mini';
import { type Report, reportOf } from '../progress/report.ts';
import { openBanks } from '../vault/banks.ts';
import { readTotals } from '../vault/history.ts';
import { openVault } from '../vault/open.ts';
import { action } from './action.ts';

/** So that every door words a report as the pages do. */
export { beltOf, factsOf, tablesOf } from '../views/progress/tables.ts';

export const progress = action(z.strictObject({}), (context): Report & { warnings: string[] } => {
  const { root, tree, settings, today } = openVault(context);
  const { totals, history } = readTotals(root);
  const bank = openBanks(root, tree).questions;
  return { ...reportOf({ history, totals, tree, bank, settings, today }), warnings: history.warnings };
});
