import { type Random, seeded } from '../../core/random.ts';
import type { Totals } from '../../progress/totals.ts';
import { QuestionStore } from '../../quiz/questions/store.ts';
import { readTotals } from '../../vault/evidence/totals.ts';
import { bankWarnings, openBanks } from '../../vault/read/banks.ts';
import type { Vault } from '../../vault/read/open.ts';

interface OpenQuestions {
  store: QuestionStore;
  totals: Totals;
  /** Of evidence files and bank items that were left out. */
  warnings: string[];
}

/** A vault's stored questions, with the learner's history of each. */
export function openQuestions(vault: Vault, images = true, random: Random = seeded(0)): OpenQuestions {
  const { root, tree, settings, today, cardSyntax } = vault;
  const { totals, warnings } = readTotals(root);
  const banks = openBanks(root, tree);
  const { scheduling } = settings;
  const store = new QuestionStore({ cardSyntax, bank: banks.questions, images, totals, scheduling, today, random });
  return { store, totals, warnings: [...warnings, ...bankWarnings(banks)] };
}
