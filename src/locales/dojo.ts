import { dojo as en } from './en/dojo.ts';
import type { Wording } from './wording.ts';
import { dojo as zh } from './zh/dojo.ts';

export const DOJO_WORDS: Wording<typeof en> = { en, zh };
