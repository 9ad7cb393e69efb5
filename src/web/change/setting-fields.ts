import type { Settings } from '../../core/model/settings.ts';

interface SettingField {
  /** Its path in `lstack.yaml`. */
  name: string;
  label: string;
  help?: string;
  /** Of a number. Without one, it is a date. */
  range?: readonly [least: number, most: number];
  of(settings: Settings): string | number | null;
}

/** The settings that the page can change. */
export const SETTING_FIELDS: readonly SettingField[] = [
  {
    name: 'exam_date',
    label: 'Exam date',
    help: 'Today then shows whether your topics fit before it. Leave it empty if you have no exam.',
    of: ({ exam_date }) => exam_date,
  },
  {
    name: 'schedule.sessions_per_week',
    label: 'Sessions a week',
    range: [1, 21],
    of: ({ schedule }) => schedule.sessions_per_week,
  },
  {
    name: 'schedule.minutes_per_session',
    label: 'Minutes a session',
    range: [1, 1440],
    of: ({ schedule }) => schedule.minutes_per_session,
  },
  {
    name: 'schedule.new_cards_per_day',
    label: 'New cards a day',
    help: 'Each new card comes back several times in its first weeks.',
    range: [0, 1000],
    of: ({ schedule }) => schedule.new_cards_per_day,
  },
];
