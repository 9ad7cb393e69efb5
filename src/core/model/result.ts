/** The outcome of one test of one node, as `last_result` holds it. */
export type Result = `${number}/${number}` | 'pass' | 'fail' | 'gave-up';

const FRACTION = /^(\d{1,6})\s*\/\s*(\d{1,6})$/;

/** Null for what no test can give, such as `4/3` or `0/0`. */
export function parseResult(text: string): Result | null {
  const word = text.normalize('NFKC').trim().toLowerCase();
  if (word === 'pass' || word === 'fail') return word;
  if (/^gave[-_ ]?up$/.test(word)) return 'gave-up';
  const match = FRACTION.exec(word);
  if (!match) return null;
  const [correct, total] = [Number(match[1]), Number(match[2])];
  return total > 0 && correct <= total ? `${correct}/${total}` : null;
}

/** From 0 to 1. */
export function shareCorrect(result: Result): number {
  if (result === 'pass') return 1;
  if (result === 'fail' || result === 'gave-up') return 0;
  const slash = result.indexOf('/');
  return Number(result.slice(0, slash)) / Number(result.slice(slash + 1));
}

/** Unrounded, so 2/3 fails at 0.67. */
export function passes(result: Result, threshold: number): boolean {
  return result !== 'fail' && result !== 'gave-up' && shareCorrect(result) >= threshold;
}
