import { hashText } from '../../core/hash.ts';
import type { Question } from '../../core/model/question.ts';
import { plainForm } from '../marking/plain-form.ts';

/** The same for two questions that a learner would call the same, wherever each is stored. */
export function fingerprintOf({ prompt, options = [] }: Pick<Question, 'prompt' | 'options'>): string {
  return hashText([plainForm(prompt).replace(/\?$/, ''), ...options.map(plainForm).sort()].join('\n'));
}

/** Changes with any edit to the question or its key, but not with the order in which options are shown. */
export function contentHashOf(question: Partial<Question>): string {
  const { prompt, answer, options = [], accepted, explanation, bank } = question;
  const asked = [prompt, answer?.split('\n').sort(), options.toSorted(), accepted, explanation];
  const assets = bank?.assets.map(({ path, side }) => [path, side]);
  const rest = bank ? [question.type, question.hint, question.keywords, question.guidance, assets] : [];
  return hashText(JSON.stringify([...asked, ...rest]));
}
