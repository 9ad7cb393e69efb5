import type { Language } from '../core/settings.ts';
import { progress as en } from './en/progress.ts';
import { type Say, speaker } from './wording.ts';
import { progress as zh } from './zh/progress.ts';

export type ProgressWords = Say<typeof en>;

/** These words go into headings and table cells, so in a bilingual vault both languages share one line. */
export function progressWords(language: Language): ProgressWords {
  if (language !== 'bilingual') return speaker({ en, zh }, language);
  return (message) => (message(zh) === message(en) ? message(en) : `${message(zh)} / ${message(en)}`);
}
