import type { Language } from '../core/settings.ts';
import { progress as en } from './en/progress.ts';
import { lineSpeaker, type Say } from './wording.ts';
import { progress as zh } from './zh/progress.ts';

export type ProgressWords = Say<typeof en>;

export function progressWords(language: Language): ProgressWords {
  return lineSpeaker({ en, zh }, language);
}
