import { LstackError } from '../core/errors.ts';
import type { Language } from '../core/settings.ts';
import { refusals as en } from './en/refusals.ts';
import { refusals as zh } from './zh/refusals.ts';

/** `language` is that of the words, for a part of the message that has its own wording. */
type Reason = (words: typeof en, language: 'en' | 'zh') => string;

/** Why a quiz cannot start, in the learner's language. An error is one line, so a bilingual one has both on it. */
export function refusal(language: Language, reason: Reason, code: 'refused' | 'usage' = 'refused'): LstackError {
  if (language === 'en') return new LstackError(code, reason(en, 'en'));
  return new LstackError(code, reason(zh, 'zh') + (language === 'zh' ? '' : ` EN: ${reason(en, 'en')}`));
}
