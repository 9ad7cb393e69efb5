import type { Question } from '../../core/model/question.ts';
import { letterOf } from '../../quiz/marking/choice.ts';
import { checkChoices } from '../choices.ts';
import type { Rule } from '../rule.ts';

const item = (key: string): string =>
  `- id: q1\n  type: choice\n  question: In which language is Linux written?\n  options: [C, Java, Python, Go]\n  answer: ${key}\n`;

export const unclearKey: Rule = {
  id: 'unclear-key',
  level: 'WARN',
  reason:
    "The key of a choice is one option's letter and another option's text. Until it has both the letter and the " +
    'text, a quiz shows the two readings and leaves every answer to the judge.',
  bad: [
    { 'problems/bank/languages.yaml': item('C') },
    { 'kb/vitamins.md': '## Cards\nWhich vitamin prevents scurvy?\nA. C\nB. D\nC. K\n?\nC\n' },
  ],
  good: [{ 'problems/bank/languages.yaml': item('A. C') }],
  check: (vault) => checkChoices(vault, 'answer', twoReadings),
};

function twoReadings({ options = [], right = [], right_as_text }: Question): string | null {
  if (right_as_text === undefined) return null;
  const named = (places: number[]): string =>
    places.map((place) => JSON.stringify(`${letterOf(place)}. ${options[place]}`)).join(' and ');
  return `the key is both a letter and another option's text; expected ${named(right_as_text)} or ${named(right)}`;
}
