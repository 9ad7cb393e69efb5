import { unit as en } from './en/unit.ts';
import type { Wording } from './wording.ts';
import { unit as zh } from './zh/unit.ts';

export const UNIT_WORDS: Wording<typeof en> = { en, zh };
