import { quizPage as en } from './en/quiz-page.ts';
import { TERMINAL_WORDS, type TerminalWords } from './terminal.ts';
import type { Wording } from './wording.ts';
import { quizPage as zh } from './zh/quiz-page.ts';

export type QuizPageWords = TerminalWords & typeof en;

/** The page says what the terminal says, except where that names a key or a command. */
export const QUIZ_PAGE_WORDS: Wording<QuizPageWords> = {
  en: { ...TERMINAL_WORDS.en, ...en },
  zh: { ...TERMINAL_WORDS.zh, ...zh },
};
