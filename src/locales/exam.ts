import { exam as en } from './en/exam.ts';
import type { Wording } from './wording.ts';
import { exam as zh } from './zh/exam.ts';

export const EXAM_WORDS: Wording<typeof en> = { en, zh };
