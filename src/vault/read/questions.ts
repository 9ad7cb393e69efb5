import { type Random, seeded } from '../../core/random.ts';
import type { CardSources } from '../../quiz/questions/card-queue.ts';
import { QuestionStore } from '../../quiz/questions/store.ts';
import { bankWarnings, openBanks } from './banks.ts';
import type { Vault } from './open.ts';

export interface OpenQuestions extends CardSources {
  /** Of evidence files and bank items that were left out. */
  warnings: string[];
}

/** A vault's stored questions, with the learner's history of each. */
export function openQuestions(vault: Vault, images = true, random: Random = seeded(0)): OpenQuestions {
  const { root, tree, settings, today, cardSyntax } = vault;
  const { totals, warnings } = vault.evidence();
  const banks = openBanks(root, tree);
  const { scheduling } = settings;
  const store = new QuestionStore({ cardSyntax, bank: banks.questions, images, totals, scheduling, today, random });
  return { tree, settings, today, store, totals, warnings: [...warnings, ...bankWarnings(banks)] };
}

/** The totals, with only those mistakes that can still be closed. */
export function liveTotals(vault: Vault): CardSources['totals'] {
  const { totals } = vault.evidence();
  if (totals.mistakes.size > 0) openQuestions(vault).store.dropLostMistakes(vault.tree);
  return totals;
}
