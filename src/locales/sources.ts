import { sources as en } from './en/sources.ts';
import type { Wording } from './wording.ts';
import { sources as zh } from './zh/sources.ts';

export const SOURCE_WORDS: Wording<typeof en> = { en, zh };
