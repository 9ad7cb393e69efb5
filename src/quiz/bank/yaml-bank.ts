import { isMap, isScalar, isSeq, visit } from 'yaml';
import { offsetOf, parseYaml, type YamlFault } from '../../markdown/frontmatter/parse-yaml.ts';
import { plainKey } from './fields.ts';
import { type Listed, type Listing, NOT_A_LIST, unlisted, unparsed } from './listed.ts';

interface Placed extends Listed {
  place: (field: string) => number;
}

export function parseYamlBank(text: string): Listing {
  const whole = entriesIn(text, 0);
  const entries = Array.isArray(whole) ? whole : salvaged(text, whole);
  if (entries === null) return Array.isArray(whole) ? unlisted(NOT_A_LIST) : unlisted(whole.message, whole.offset);
  return { entries, offsetOf: (index, field) => entries[index]?.place(field) ?? 0 };
}

/** `start` is where `source` begins in its file. */
function entriesIn(source: string, start: number): Placed[] | YamlFault {
  const parsed = parseYaml(source, () => true);
  if ('message' in parsed) return { ...parsed, offset: start + parsed.offset };
  const { contents } = parsed.document;
  if (contents === null || (isScalar(contents) && contents.value === null)) return [];
  if (!isSeq(contents)) return { offset: start + offsetOf(contents), message: NOT_A_LIST };
  // What a Python program prints is `True`, not `true`.
  visit(contents, {
    Scalar(_, scalar): void {
      if (typeof scalar.value === 'boolean') scalar.value = scalar.source;
    },
  });
  const values: unknown[] = parsed.document.toJS({ maxAliasCount: -1 });
  return contents.items.map((item, index) => ({
    value: values[index],
    place(field): number {
      const keys = isMap(item) ? item.items.map(({ key }) => key) : [];
      return start + offsetOf(keys.find((key) => isScalar(key) && plainKey(String(key.value)) === field) ?? item);
    },
  }));
}

/** Each item is parsed by itself, so that a slip in one costs only that one. Null if the file is no list. */
function salvaged(text: string, whole: YamlFault): Placed[] | null {
  const margin = /^([ \t]*)-(?:\s|$)/m.exec(text)?.[1];
  if (margin === undefined || whole.message === NOT_A_LIST) return null;
  const starts = [0, ...Array.from(text.matchAll(new RegExp(`^${margin}-(?=\\s)`, 'gm')), ({ index }) => index)];
  return starts.flatMap((start, at): Placed[] => {
    const source = text.slice(start, starts[at + 1]);
    const read = entriesIn(source, start);
    return Array.isArray(read) ? read : [{ ...unparsed(source, read.message), place: () => read.offset }];
  });
}
