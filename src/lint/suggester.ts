import { nearest } from '../core/suggest.ts';

/** Each suggestion compares a name with every other, so thousands of them would take quadratic time. */
const MOST_SUGGESTIONS = 20;

/** Finds the nearest candidate for the first few names that it is asked about, and null for the rest. */
export function suggester(candidates: () => string[]): (name: string) => string | null {
  const answers = new Map<string, string | null>();
  return (name) => {
    if (!answers.has(name) && answers.size < MOST_SUGGESTIONS) answers.set(name, nearest(name, candidates()));
    return answers.get(name) ?? null;
  };
}
