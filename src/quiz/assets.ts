import type { Question } from '../core/question.ts';

/** Why a question cannot be put to the learner, or null. Asked without its figure, it would be unfair. */
export function whyBlocked({ bank }: Pick<Question, 'bank'>, { images }: { images: boolean }): string | null {
  if (bank === undefined || (!bank.needs_assets && bank.text_status === 'full')) return null;
  const needed = bank.assets.filter(({ side }) => side === 'question');
  if (needed.length === 0) {
    return bank.needs_assets ? 'it needs a question-side asset and lists none' : 'it is a stub with no page to show';
  }
  const lost = needed.find(({ ok }) => !ok);
  if (lost !== undefined) return `${lost.path} is missing, unreadable or outside the vault`;
  return images ? null : 'it needs an image, and images cannot be shown here';
}
