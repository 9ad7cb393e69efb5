import { flash as en } from './en/flash.ts';
import type { Wording } from './wording.ts';
import { flash as zh } from './zh/flash.ts';

export const FLASH_WORDS: Wording<typeof en> = { en, zh };
