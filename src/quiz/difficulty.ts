import type { Question, QuestionType } from '../core/question.ts';
import { DIFFICULTY_WORDS } from '../locales/difficulty.ts';
import { techniquesIn } from './techniques.ts';

export interface Difficulty {
  /** From 1 to 5. */
  level: number;
  reason: string;
}

const LEVEL_BY_POINTS = [1, 2, 3, 3, 4, 4];
const HARDEST = 5;
const MOST_TECHNIQUES = 2;
const OPEN_TYPES: readonly QuestionType[] = ['subjective', 'diagram', 'code'];

const lateChapters = new WeakMap<readonly Question[], number>();

/**
 * The stated difficulty, or else a floor from the question's structure, which is never written back.
 * Pass the same `bank` array each time: its chapters are then counted once.
 */
export function difficultyOf(question: Question, bank: readonly Question[], language: 'en' | 'zh' = 'en'): Difficulty {
  const words = DIFFICULTY_WORDS[language];
  const { difficulty, bank: item, type, prompt } = question;
  if (difficulty !== undefined) return { level: difficulty, reason: item?.difficulty_reason ?? words.stated };

  const ideas = new Set(item?.knowledge_points).size;
  const marks = [
    ...techniquesIn(prompt)
      .slice(0, MOST_TECHNIQUES)
      .map((name) => words.techniques[name]),
    item?.needs_assets === true && words.asset,
    new Set(item?.answer_source_pages).size > 1 && words.pages,
    item !== undefined && (item.chapters[0] ?? -1) >= firstLateChapter(bank) && words.late,
    OPEN_TYPES.includes(type) && words.open,
  ].filter((mark) => mark !== false);
  const points = marks.length + Math.min(2, Math.max(0, ideas - 1));
  const reason = words.computed(ideas > 1 ? [words.ideas(ideas), ...marks] : marks);
  return { level: LEVEL_BY_POINTS[points] ?? HARDEST, reason };
}

/** Where the last third of the bank's chapters begins. With fewer than three there is no such part. */
function firstLateChapter(bank: readonly Question[]): number {
  const known = lateChapters.get(bank);
  if (known !== undefined) return known;
  const chapters = [...new Set(bank.flatMap((question) => question.bank?.chapters[0] ?? []))].sort((a, b) => a - b);
  const first = (chapters.length < 3 ? undefined : chapters.at(-Math.round(chapters.length / 3))) ?? Infinity;
  lateChapters.set(bank, first);
  return first;
}
