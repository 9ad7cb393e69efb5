import type { Random } from '../../core/random.ts';
import { seeded } from '../../core/random.ts';
import type { CardSources } from '../../quiz/questions/card-queue.ts';
import { QuestionStock } from '../../quiz/questions/stock.ts';
import { ankiSiblingsOf } from './anki-siblings.ts';
import { bankWarnings } from './banks.ts';
import type { Vault } from './open.ts';

export interface OpenQuestions extends CardSources {
  /** Of evidence files and bank items that were left out. */
  warnings: string[];
}

/** A vault's stored questions, with the learner's history of each. */
export function openQuestions(vault: Vault, images = true, random: Random = seeded(0)): OpenQuestions {
  const { tree, settings, today, catalog } = vault;
  const { totals, warnings } = vault.evidence();
  const banks = vault.banks();
  const { scheduling } = settings;
  const stock = new QuestionStock({
    siblings: ankiSiblingsOf(vault.store),
    catalog,
    bank: banks.questions,
    images,
    totals,
    scheduling,
    today,
    random,
  });
  return { tree, settings, today, stock, totals, warnings: [...warnings, ...bankWarnings(banks)] };
}
