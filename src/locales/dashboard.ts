import type { Language } from '../core/settings.ts';
import { dashboard as en } from './en/dashboard.ts';
import { lineSpeaker, type Say } from './wording.ts';
import { dashboard as zh } from './zh/dashboard.ts';

export interface DashboardWords {
  say: Say<typeof en>;
  /** For a label inside a chart, where there is room for only one language. */
  brief: typeof en;
  /** Of dates. */
  locale: string;
}

export function dashboardWords(language: Language): DashboardWords {
  const say = lineSpeaker({ en, zh }, language);
  return language === 'en' ? { say, brief: en, locale: 'en-GB' } : { say, brief: zh, locale: 'zh-CN' };
}
