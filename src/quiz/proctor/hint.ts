import type { Question } from '../../core/model/question.ts';
import type { Language } from '../../core/model/settings.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';

/**
 * A question's hint, on one line. Without a stored hint, a general one on method is given, which cannot leak the key.
 */
export function freeHint({ hint, type }: Question, language: Language): string {
  return hint?.replace(/\s+/g, ' ') ?? speaker(QUIZ_WORDS, language)((w) => w.methodHints[type]);
}
