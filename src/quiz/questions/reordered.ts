import type { Question } from '../../core/model/question.ts';
import { normalizeUnicode, plainForm, withPlainSigns } from '../marking/plain-form.ts';

type Asked = Pick<Question, 'prompt' | 'options'>;

/** Words that open a clause which means the same wherever it stands in its sentence. */
const OPENS_CLAUSE =
  /^(?:if|when|whenever|given|assuming|suppose|provided|unless|while|since|because|after|before|during|in|for|with|under|according|如 果|若|当|假 设|已 知|在) /;

/**
 * Whether two questions have the same clauses, at most in another order. Words keep their order within a clause, so
 * P(A|B) is not P(B|A), and "does A cause B" is not "does B cause A".
 */
export function onlyReorders(one: Asked, other: Asked): boolean {
  const optionsOf = ({ options = [] }: Asked): string => options.map(plainForm).sort().join('\n');
  // The order of lines of code is their meaning.
  if (optionsOf(one) !== optionsOf(other) || /```|~~~/.test(one.prompt + other.prompt)) return false;
  const [first, second] = [clausesOf(one.prompt), clausesOf(other.prompt)];
  return becomes(first, second.join('')) || becomes(second, first.join(''));
}

/** Whether the clauses give `text` when two halves change places, or when one clause such as "if…" moves. */
function becomes(clauses: readonly string[], text: string): boolean {
  const whole = clauses.join('');
  if (whole.length !== text.length) return false;
  if (OPENS_CLAUSE.test(whole) && ` ${whole}${whole}`.includes(` ${text}`)) return true;
  return clauses.some((clause, place) => {
    const [before, after] = [clauses.slice(0, place).join(''), clauses.slice(place + 1).join('')];
    if (clause + after + before === text) return true;
    return OPENS_CLAUSE.test(clause) && text.replace(clause, '') === before + after;
  });
}

/** Each clause as its words and signs, with a space after each. Punctuation inside brackets or a number ends no clause. */
function clausesOf(prompt: string): string[] {
  const text = withPlainSigns(normalizeUnicode(prompt).toLowerCase()).replace(/[$`]|(?<=, )then\b/g, '');
  const clauses = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/\p{sc=Han}|\d+(?:[.,:]\d+)+|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}])+|\S/gu)) {
    depth = Math.max(0, depth + Number('([{'.includes(token)) - Number(')]}'.includes(token)));
    if (depth === 0 && ',.;:?。'.includes(token)) clauses.push('');
    else clauses[clauses.length - 1] += `${token} `;
  }
  return clauses.filter((clause) => clause !== '');
}
