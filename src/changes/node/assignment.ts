import { isSeq } from 'yaml';
import { LstackError } from '../../core/errors.ts';
import { nameKey } from '../../core/natural-order.ts';
import { parseYaml } from '../../markdown/frontmatter/parse-yaml.ts';
import { shown, textOf } from '../../markdown/frontmatter/values.ts';

/** `key=value`, or `key+=item` and `key-=item` for a list. */
export interface Assignment {
  key: string;
  operator: '=' | '+=' | '-=';
  value: string;
}

export function readAssignment(text: string): Assignment {
  const at = text.indexOf('=');
  const operator = (['+=', '-='] as const).find((sign) => text.startsWith(sign, at - 1)) ?? '=';
  const key = text.slice(0, Math.max(0, at + 1 - operator.length)).trim();
  if (key !== '' && !/\p{Cc}/u.test(key)) return { key, operator, value: text.slice(at + 1).trim() };
  throw new LstackError('usage', `${shown(text)} is not key=value. Put quotes around a value that has spaces.`);
}

/** The items of `[a, "b, c"]`; null for any other text, such as a wikilink. */
export function bracketedItems(value: string): string[] | null {
  if (!value.startsWith('[') || value.startsWith('[[')) return null;
  const parsed = parseYaml(value, isSeq);
  if ('offset' in parsed) return null;
  const items = Object.values(parsed.properties).map(textOf);
  return items.every((item) => item !== null) ? items.filter(Boolean) : null;
}

/** Adding an item that is there changes nothing. Taking out a missing item is refused, as it is most likely a typo. */
export function assignedList(
  { key, operator }: Assignment,
  had: readonly string[],
  items: readonly string[],
): string[] {
  if (operator !== '=' && items.length === 0) throw new LstackError('usage', `${key}${operator} needs a value.`);
  if (operator === '=') return [...items];
  const [hadKeys, itemKeys] = [new Set(had.map(nameKey)), new Set(items.map(nameKey))];
  const absent = items.filter((item) => !hadKeys.has(nameKey(item)));
  if (operator === '+=') return [...had, ...new Set(absent)];
  if (absent.length === 0) return had.filter((item) => !itemKeys.has(nameKey(item)));
  throw new LstackError('refused', `${key} does not hold ${shown(absent[0])}. It is [${had.join(', ')}].`);
}

/** The value as a number or a switch, unless that would respell it, as with `007`. */
export function typed(value: string): string | number | boolean {
  if (value === 'true' || value === 'false') return value === 'true';
  return Number.isFinite(Number(value)) && String(Number(value)) === value ? Number(value) : value;
}

export function notAList({ key }: Assignment): LstackError {
  return new LstackError('refused', `${key} is not a list, so give it whole: ${key}=…`);
}
