import { type Random, seeded } from '../../core/random.ts';
import type { Totals } from '../../progress/totals.ts';
import { Stock } from '../../quiz/questions/store.ts';
import { readTotals } from '../../vault/evidence/totals.ts';
import { bankWarnings, openBanks } from '../../vault/read/banks.ts';
import type { Vault } from '../../vault/read/open.ts';

interface OpenStock {
  stock: Stock;
  totals: Totals;
  /** Of evidence files and bank items that were left out. */
  warnings: string[];
}

/** A vault's stored questions, with the learner's history of each. */
export function openStock(vault: Vault, images = true, random: Random = seeded(0)): OpenStock {
  const { root, tree, settings, today, cardSyntax } = vault;
  const { totals, warnings } = readTotals(root);
  const banks = openBanks(root, tree);
  const { scheduling } = settings;
  const stock = new Stock({ cardSyntax, bank: banks.questions, images, totals, scheduling, today, random });
  return { stock, totals, warnings: [...warnings, ...bankWarnings(banks)] };
}
