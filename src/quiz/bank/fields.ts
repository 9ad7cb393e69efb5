import { readTruth } from '../marking/truth.ts';
import { found, type ItemFault, isRawItem, plainWord, type RawItem, textOf } from '../questions/item.ts';

const ODD_KEY = /[^a-z_]/;

/** An item's fields under lower-case names, so that `Source Type` and `sourceType` are `source_type`. YAML's `<<` is merged in. */
export function withPlainKeys(item: RawItem): RawItem {
  if (!Object.keys(item).some((key) => ODD_KEY.test(key))) return item;
  const merged = [item['<<'], item].flat().filter(isRawItem).flatMap(Object.entries);
  return Object.fromEntries(merged.map(([key, value]) => [plainKey(key), value]));
}

export function plainKey(key: string): string {
  return plainWord(key.replace(/([a-z])([A-Z])(?=[a-z])/g, '$1_$2'));
}

/** The number in `3`, `"ch3_trees"` or `"第３章"`: the first run of digits. */
export function chapterNumber(chapter: string): number | undefined {
  const digits = /^\d+$/.test(chapter) ? chapter : /\d+/.exec(chapter.normalize('NFKC'))?.[0];
  return digits === undefined || digits.length > 9 ? undefined : Number(digits);
}

/** Reads an item's optional fields, and notes each one that it cannot. */
export class FieldReader {
  readonly faults: ItemFault[] = [];
  readonly #item: RawItem;

  constructor(item: RawItem) {
    this.#item = item;
  }

  refuse(field: string, expected: string): undefined {
    this.faults.push({ field, problem: `${field} is ${found(this.#item[field])}; expected ${expected}` });
  }

  text(field: string): string | undefined {
    const value = this.#item[field];
    return typeof value === 'object' && value !== null ? this.refuse(field, 'text') : textOf(value);
  }

  word<Word extends string>(field: string, words: readonly Word[]): Word | undefined {
    const text = this.text(field);
    if (text === undefined) return undefined;
    const plain = plainWord(text);
    return words.find((word) => word === plain) ?? this.refuse(field, `one of ${words.join(', ')}`);
  }

  flag(field: string): boolean {
    const text = this.text(field);
    if (text === undefined || text === '0' || text === '1') return text === '1';
    return readTruth(text)?.truth ?? this.refuse(field, 'true or false') ?? false;
  }

  difficulty(): number | undefined {
    const text = this.text('difficulty');
    if (text === undefined) return undefined;
    const level = Number(text.normalize('NFKC'));
    return [1, 2, 3, 4, 5].includes(level) ? level : this.refuse('difficulty', 'a whole number from 1 to 5');
  }

  /** A list, a single number, or text such as `3, 5-7`. */
  pages(field: string): number[] {
    const value = this.#item[field];
    if (value === undefined || value === null || value === '') return [];
    if (Array.isArray(value) && value.every((page) => Number.isInteger(page) && page >= 0)) return value;
    const runs = [value].flat().flatMap((one: unknown) => (textOf(one) ?? '').normalize('NFKC').split(/[,、]/));
    const pages = runs.map(pagesIn);
    return pages.every(({ length }) => length > 0) ? pages.flat() : (this.refuse(field, 'page numbers') ?? []);
  }
}

const LONGEST_RUN = 200;

function pagesIn(run: string): number[] {
  const [, first, last = first] = /^(?:pp?\.? ?)?(\d{1,6})(?:\.0)?(?: ?[-–] ?(\d{1,6}))?$/i.exec(run.trim()) ?? [];
  const length = Number(last) - Number(first) + 1;
  return length <= LONGEST_RUN ? Array.from({ length }, (_, step) => Number(first) + step) : [];
}
