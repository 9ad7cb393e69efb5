import type { Question } from '../../core/model/question.ts';
import { checkChoices } from '../choices.ts';
import type { Rule } from '../rule.ts';

/** A key is too long only if it exceeds the longest other option by both this factor and the margin below. */
const TIMES = 1.5;
const LETTERS = 15;

const card = (key: string): string =>
  `## Cards\nWhy is a peek cheap?\nA. The array is kept sorted\nB. ${key}\nC. The last result is cached\n?\nB\n`;

export const longKey: Rule = {
  id: 'long-key',
  level: 'WARN',
  reason:
    'When the right option of a choice is much the longest, it can be picked without knowing why. That is half as ' +
    `long again as any other, and ${LETTERS} letters more, in a card or a bank item.`,
  bad: [{ 'kb/heaps.md': card('Every parent is at most its children, so the minimum is at the root') }],
  good: [{ 'kb/heaps.md': card('The minimum is at the root') }],
  check: (vault) => checkChoices(vault, 'options', giveaway),
};

function giveaway({ options, right }: Question): string | null {
  if (options === undefined || right?.length !== 1) return null;
  const widths = options.map(widthOf);
  const key = widths[right[0] ?? 0] ?? 0;
  const other = Math.max(...widths.filter((_, place) => place !== right[0]));
  if (key < other * TIMES || key < other + LETTERS) return null;
  return `the right option is much the longest (${key} against ${other}); expected options of about one length`;
}

/** A Chinese character takes the room of two letters. */
function widthOf(option: string): number {
  return option.length + (option.match(/[\u3000-\u9fff]/g)?.length ?? 0);
}
