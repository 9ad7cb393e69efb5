import { isProven } from '../../../core/node.ts';
import type { Question } from '../../../core/question.ts';
import { leadLanguage } from '../../../locales/wording.ts';
import type { Mistake } from '../../../progress/mistakes.ts';
import { chapterNumber } from '../../bank/fields.ts';
import { chaptersOf } from '../../bank/owners.ts';
import { type Difficulty, difficultyOf } from '../../difficulty.ts';
import type { Material, Mode } from '../../style.ts';

const MASTERY = ['weak', 'neutral', 'mastered'] as const;
type Mastery = (typeof MASTERY)[number];

export interface Rated {
  question: Question;
  mastery: Mastery;
  difficulty: Difficulty;
}

/** `pool` is in bank order, which the stable sort keeps as the last tie-break. */
export function ordered(
  pool: readonly Question[],
  mode: Mode,
  material: Material,
  mistakes: readonly Mistake[],
): Rated[] {
  const { stock, settings } = material;
  const masteryOf = masteries(material, mistakes);
  const language = leadLanguage(settings.language);
  return pool
    .map((question) => ({
      question,
      mastery: masteryOf(question),
      difficulty: difficultyOf(question, stock.bank, language),
    }))
    .sort((a, b) => {
      const weakFirst = MASTERY.indexOf(a.mastery) - MASTERY.indexOf(b.mastery);
      const easyFirst = a.difficulty.level - b.difficulty.level;
      if (mode === 'from_scratch') return easyFirst || weakFirst;
      return weakFirst || (a.mastery === 'weak' ? easyFirst : -easyFirst);
    });
}

function masteries({ tree, stock }: Material, mistakes: readonly Mistake[]): (question: Question) => Mastery {
  const missed = new Set(mistakes.map(({ question }) => question));
  const missedItems = stock.bank.filter(({ id }) => missed.has(id));
  const inBank = new Set(missedItems.map(({ id }) => id));
  // A card or a fresh question has no chapter of its own, so it takes that of its node.
  const missedNodes = new Set(mistakes.filter(({ question }) => !inBank.has(question)).map(({ node }) => node));
  const weakChapters = new Set([
    ...missedItems.flatMap(({ bank }) => bank?.chapters ?? []),
    ...tree.nodes.flatMap((node) => (missedNodes.has(node.id) ? chaptersOf(node).map(chapterNumber) : [])),
  ]);
  const proven = new Set(tree.nodes.filter(({ fields }) => isProven(fields.status)).map(({ id }) => id));
  return ({ id, node, bank }) => {
    if (missed.has(id) || bank?.chapters.some((chapter) => weakChapters.has(chapter))) return 'weak';
    return node !== null && proven.has(node) ? 'mastered' : 'neutral';
  };
}
