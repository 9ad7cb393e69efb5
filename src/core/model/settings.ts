import type { Day } from './day.ts';
import { DEFAULT_LAYOUT, type Layout } from './layout.ts';

export const LANGUAGES = ['en', 'zh', 'bilingual'] as const;
export type Language = (typeof LANGUAGES)[number];

export const SCHEDULERS = ['ladder', 'fsrs'] as const;
export type SchedulerName = (typeof SCHEDULERS)[number];

export interface Scheduling {
  /** What chooses a node's `next_review`. */
  scheduler: SchedulerName;
  /** The chance of recall at which FSRS brings a card back, or a node. */
  retention: number;
  /** Days to the next review, by passes in a row. The last rung repeats. */
  ladder_days: readonly [number, ...number[]];
  /** Above 0, at most 1. */
  pass_threshold: number;
  delayed_min_days: number;
  mastered_after_passes: number;
}

/** What the program uses of `lstack.yaml`, under the file's own names. */
export interface Settings {
  title: string;
  schedule: { sessions_per_week: number; minutes_per_session: number; new_cards_per_day: number };
  scheduling: Scheduling;
  /** For every node that no nearer `exam_date` covers. */
  exam_date: Day | null;
  node_sections: readonly string[];
  language: Language;
  /** The hour, 0 to 23, at which the learner's day turns. */
  day_starts_at: number;
  /** Globs of notes that are not nodes. */
  ignore: readonly string[];
  gamification: boolean;
  /** When false, finishing a quiz writes its results without a preview. */
  confirm_quiz_results: boolean;
  layout: Layout;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  title: 'Knowledge base',
  schedule: { sessions_per_week: 4, minutes_per_session: 45, new_cards_per_day: 20 },
  scheduling: {
    scheduler: 'ladder',
    retention: 0.9,
    ladder_days: [1, 3, 7, 16, 35],
    pass_threshold: 0.67,
    delayed_min_days: 1,
    mastered_after_passes: 3,
  },
  exam_date: null,
  node_sections: ['Summary', 'Why it matters', 'Terms', 'Analogies', 'Heuristics', 'Aha', 'Open questions', 'Cards'],
  language: 'en',
  day_starts_at: 0,
  ignore: [],
  gamification: true,
  confirm_quiz_results: true,
  layout: DEFAULT_LAYOUT,
};

export const SETTINGS_FILE = 'lstack.yaml';
/** In the user's own folder. It holds the path of the vault that serves wherever no other is found. */
export const HOME_VAULT_FILE = '.lstack/home-vault';

/** The bounds of `scheduling.retention`. */
export const RETENTION_RANGE = { least: 0.7, most: 0.99 } as const;
