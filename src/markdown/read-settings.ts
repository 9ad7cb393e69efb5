import type { Problem } from '../core/finding.ts';
import { DEFAULT_SETTINGS, LANGUAGES, SCHEDULERS, type Settings } from '../core/settings.ts';
import {
  choice,
  DAY,
  GLOBS,
  NAMES,
  RETENTION,
  SHARE,
  SWITCH,
  someOf,
  TEXT,
  wholeNumber,
} from './frontmatter/setting-values.ts';
import { SettingsFile } from './frontmatter/settings-file.ts';

const CENTURY_DAYS = 36_500;
const DAYS = /d(?:ays?)?$/;

/** Never throws: a default stands in for each impossible value, beside an ERROR. `version` is the `lstack` key. */
export function readSettings(text: string): { settings: Settings; version: string | null; problems: Problem[] } {
  const file = new SettingsFile(text);
  const version = file.read<string | null>('lstack', TEXT, null);
  const settings = settingsIn(file, DEFAULT_SETTINGS);
  file.allow('subject', 'created', 'voice', 'overview', 'node_available');
  return { settings, version, problems: file.problems() };
}

/** A new setting needs its type and default in core/settings.ts, and one line here. */
function settingsIn(file: SettingsFile, { schedule, scheduling, ...defaults }: Settings): Settings {
  return {
    title: file.read('title', TEXT, defaults.title),
    schedule: {
      sessions_per_week: file.read('schedule.sessions_per_week', wholeNumber(1, 100), schedule.sessions_per_week),
      minutes_per_session: file.read(
        'schedule.minutes_per_session',
        wholeNumber(1, 1440, /m(?:in(?:ute)?s?)?$/),
        schedule.minutes_per_session,
      ),
    },
    scheduling: {
      scheduler: file.read('scheduling.scheduler', choice(SCHEDULERS), scheduling.scheduler),
      retention: file.read('scheduling.retention', RETENTION, scheduling.retention),
      ladder_days: file.read(
        'scheduling.ladder_days',
        someOf(wholeNumber(1, CENTURY_DAYS, DAYS)),
        scheduling.ladder_days,
      ),
      pass_threshold: file.read('scheduling.pass_threshold', SHARE, scheduling.pass_threshold),
      delayed_min_days: file.read(
        'scheduling.delayed_min_days',
        wholeNumber(0, CENTURY_DAYS, DAYS),
        scheduling.delayed_min_days,
      ),
      mastered_after_passes: file.read(
        'scheduling.mastered_after_passes',
        wholeNumber(1, 100),
        scheduling.mastered_after_passes,
      ),
    },
    exam_date: file.read('exam_date', DAY, defaults.exam_date),
    node_sections: file.read('node_sections', NAMES, defaults.node_sections),
    language: file.read('language', choice(LANGUAGES), defaults.language),
    day_starts_at: file.read('day_starts_at', wholeNumber(0, 23, /:00$|(?<!12 ?)am$/), defaults.day_starts_at),
    ignore: file.read('ignore', GLOBS, defaults.ignore),
    gamification: file.read('gamification', SWITCH, defaults.gamification),
  };
}
