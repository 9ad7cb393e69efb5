import type { Question } from '../../core/question.ts';
import { letterOf, readChoice } from './choice.ts';
import { mentions, sameAnswer } from './same-answer.ts';
import { readTruthAnswer } from './truth.ts';

/** Null sends the answer to the judge. A rule marks a miss only when it understood the answer. */
export function markByRule(question: Question, text: string): 'correct' | 'incorrect' | null {
  const { options, right, truth } = question;
  if (options !== undefined && right !== undefined) {
    const picked = readChoice(text, options);
    if (picked === null || (right.length === 1 && picked.length > 1)) return null;
    return picked.join() === right.join() ? 'correct' : 'incorrect';
  }
  if (truth !== undefined) {
    const said = readTruthAnswer(text);
    if (said === null) return null;
    return said.truth === truth ? 'correct' : 'incorrect';
  }
  const keys = [question.answer ?? '', ...(question.accepted ?? [])];
  const isCode = question.type === 'code' || question.type === 'code_prediction';
  return keys.some((key) => (isCode ? sameCode(text, key) : sameAnswer(text, key))) ? 'correct' : null;
}

/** The key as the learner reads it: a choice's has the letter that was shown. */
export function keyOf({ options, right, answer }: Question): string | null {
  if (options === undefined || right === undefined) return answer;
  return right.map((place) => `${letterOf(place)}. ${options[place]}`).join('\n');
}

export function keywordsIn(text: string, keywords: readonly string[]): { covered: string[]; missing: string[] } {
  const covered = keywords.filter((keyword) => mentions(text, keyword));
  return { covered, missing: keywords.filter((keyword) => !covered.includes(keyword)) };
}

/** In code and its output, letter case and `1.0` against `1` are meaning, so those go to the judge. */
function sameCode(a: string, b: string): boolean {
  const lines = (text: string): string =>
    text
      .trim()
      .split('\n')
      .map((line) => line.trimEnd())
      .join('\n');
  return lines(a) !== '' && lines(a) === lines(b);
}
