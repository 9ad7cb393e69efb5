import { quiz as en } from './en/quiz.ts';
import type { Wording } from './wording.ts';
import { quiz as zh } from './zh/quiz.ts';

export const QUIZ_WORDS: Wording<typeof en> = { en, zh };
