import { difficulty as en } from './en/difficulty.ts';
import type { Wording } from './wording.ts';
import { difficulty as zh } from './zh/difficulty.ts';

export const DIFFICULTY_WORDS: Wording<typeof en> = { en, zh };
