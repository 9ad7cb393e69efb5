import type { Question } from '../core/question.ts';
import { SOURCE_WORDS } from '../locales/sources.ts';

/** Why a question cannot be put to the learner, or null. Asked without its figure, it would be unfair. */
export function whyBlocked(
  { bank }: Pick<Question, 'bank'>,
  { images }: { images: boolean },
  language: 'en' | 'zh' = 'en',
): string | null {
  if (bank === undefined || (!bank.needs_assets && bank.text_status === 'full')) return null;
  const why = SOURCE_WORDS[language].blocked;
  const needed = bank.assets.filter(({ side }) => side === 'question');
  if (needed.length === 0) {
    return bank.needs_assets ? why.unlisted : why.stub;
  }
  const lost = needed.find(({ ok }) => !ok);
  if (lost !== undefined) return why.lost(lost.path);
  return images ? null : why.noImages;
}
