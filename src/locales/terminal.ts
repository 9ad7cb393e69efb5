import { terminal as en } from './en/terminal.ts';
import type { Wording } from './wording.ts';
import { terminal as zh } from './zh/terminal.ts';

export type TerminalWords = typeof en;

export const TERMINAL_WORDS: Wording<TerminalWords> = { en, zh };
