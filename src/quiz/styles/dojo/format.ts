import type { Belt } from '../../../core/belt.ts';
import type { Question } from '../../../core/question.ts';

export const FORMATS = ['multiple_choice', 'free_response', 'code_prediction'] as const;
export type Format = (typeof FORMATS)[number];

/** What a slot's brief asks for. */
export const FORMS: Record<Format, string> = {
  multiple_choice: 'type choice, with four believable options',
  free_response: 'type subjective, answered in a sentence or two of their own',
  code_prediction: 'type code_prediction, showing 3 to 8 lines of code and asking what they do',
};

export function isBeginner(belt: Belt): boolean {
  return belt === 'white' || belt === 'yellow';
}

/** `round` counts the learner's dojo questions from 1. */
export function formatDue(belt: Belt, round: number): Format {
  if (isBeginner(belt)) return 'multiple_choice';
  if (round % 5 === 0) return 'code_prediction';
  return round % 3 === 0 ? 'free_response' : 'multiple_choice';
}

export function formatOf({ type }: Question): Format | 'true_false' {
  if (type === 'choice') return 'multiple_choice';
  return type === 'code_prediction' || type === 'true_false' ? type : 'free_response';
}
