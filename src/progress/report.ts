import type { Day } from '../core/model/day.ts';
import type { Question } from '../core/model/question.ts';
import type { Language, Settings } from '../core/model/settings.ts';
import { statusCounts } from '../core/model/status.ts';
import type { Tree } from '../core/model/tree.ts';
import { type Achievements, type NextBelt, nextBelt } from './achievements.ts';
import { type Calibration, calibrationOf } from './calibration.ts';
import { type Mistake, openMistakes } from './mistakes.ts';
import type { Reviews } from './retention.ts';
import { dayStreaks, type StudyDay, studyDays } from './study-days.ts';
import { type Branch, type StatusCounts, syllabusOf } from './syllabus.ts';
import type { Totals } from './totals.ts';

interface VisualItems {
  /** Null for the items that name no chapter. */
  chapter: number | null;
  items: number;
}

export interface Report extends Omit<Achievements, 'correct_by_node'> {
  today: Day;
  language: Language;
  /** Where the progress views are, from the vault's folder. */
  folder: string;
  /** When false, XP and belts are not to be shown to the learner. */
  gamification: boolean;
  next_belt: NextBelt | null;
  day_streak: number;
  longest_day_streak: number;
  status_counts: StatusCounts;
  syllabus: Branch[];
  reviews: Reviews;
  calibration: Calibration;
  open_mistakes: Mistake[];
  visual_items: VisualItems[];
  /**
   * The figures in each source file. They come from this device's cache, so no generated view shows them. The counts
   * are null until `source` has read the file.
   */
  source_figures?: { path: string; pages: number | null; pages_with_figures: number | null }[];
  study_days: StudyDay[];
}

interface ReportInput {
  totals: Totals;
  tree: Tree;
  bank: readonly Question[];
  reviews: Reviews;
  settings: Settings;
  today: Day;
}

export function reportOf({ totals, tree, bank, reviews, settings, today }: ReportInput): Report {
  const { correct_by_node: _, ...achievements } = totals.achievements;
  const study_days = studyDays(totals.days);
  return {
    today,
    language: settings.language,
    folder: settings.layout.progressFolder,
    gamification: settings.gamification,
    ...achievements,
    next_belt: nextBelt(achievements),
    ...dayStreaks(study_days, today),
    status_counts: statusCounts(tree),
    syllabus: syllabusOf(tree, totals.unitsFinished),
    reviews,
    calibration: calibrationOf(totals.confidence, totals.predictions),
    open_mistakes: openMistakes(totals),
    visual_items: visualItems(bank),
    study_days,
  };
}

/** Counts, by chapter, the bank items that are asked with a figure or a page. */
function visualItems(questions: readonly Question[]): VisualItems[] {
  const counts = new Map<number | null, number>();
  for (const { bank } of questions) {
    if (!bank?.needs_assets && !bank?.assets.some(({ side }) => side === 'question')) continue;
    const chapter = bank.chapters[0] ?? null;
    counts.set(chapter, (counts.get(chapter) ?? 0) + 1);
  }
  return [...counts]
    .map(([chapter, items]) => ({ chapter, items }))
    .sort((a, b) => (a.chapter ?? Infinity) - (b.chapter ?? Infinity));
}
