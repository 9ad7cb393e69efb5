import { dequal } from 'dequal';
import { visit } from 'yaml';
import { LstackError } from '../../core/errors.ts';
import { lineAt, lineEnd } from '../lines.ts';
import { addPair, changePair, type Header, isBraced, type PropertyValue, readsAs, removePair } from './edit-pair.ts';
import { findFences } from './fences.ts';
import { keyShape } from './fields.ts';
import { readFlat } from './flat.ts';
import { keyOf, pairNamed } from './pairs.ts';
import { offsetOf, parseYaml } from './parse-yaml.ts';
import { type Splice, spanOf, spliced } from './write-value.ts';

export type { PropertyValue };

type Change = [key: string, value: PropertyValue | undefined];

/**
 * The file with these properties set, and those that are undefined removed. A value that already reads as
 * wanted keeps its spelling, and every other byte stays. Missing keys, or the whole frontmatter, are added.
 */
export function setProperties(text: string, changes: Record<string, PropertyValue | undefined>): string {
  const eol = lineEnd(text);
  const fences = findFences(text);
  if (fences !== null && 'rule' in fences) throw unreadable(fences.line, fences.message);
  const source = fences === null ? '' : text.slice(fences.start, fences.end);
  const parsed = parseYaml(source);
  if ('offset' in parsed) throw unreadable(lineAt(text, (fences?.start ?? 0) + parsed.offset), parsed.message);
  const header = { ...parsed, source };
  const wanted = Object.entries(changes);
  // Between braces, neighbours share a comma, so each change needs the ranges that the last one left.
  if (isBraced(header) && wanted.length > 1) {
    return wanted.reduce((soFar, [key, value]) => setProperties(soFar, { [key]: value }), text);
  }
  // New keys go last, behind any rows that the last list gains at the same place.
  const isNew = ([key]: Change): number => Number(pairNamed(header.document.contents, key) === undefined);
  const splices = wanted.toSorted((a, b) => isNew(a) - isNew(b)).flatMap((change) => splicesFor(header, change, eol));
  if (splices.length === 0) return text;
  const edited = spliced(source, [...splices, ...aliasesWrittenOut(header, splices)]);
  confirm(header, edited, wanted);
  if (fences === null) return `---${eol}${edited}---${eol}${text}`;
  return text.slice(0, fences.start) + edited + text.slice(fences.end);
}

function splicesFor(header: Header, [key, value]: Change, eol: string): Splice[] {
  const pair = pairNamed(header.document.contents, key);
  if (pair === undefined) return value === undefined ? [] : [addPair(header, key, value, eol)];
  if (value === undefined) return [removePair(header, pair)];
  return readsAs(key, header.properties[keyOf(pair) ?? key], value) ? [] : changePair(header, pair, value);
}

/** Some tools write two equal values as `&a value` and `*a`. Changing the first must not change the second. */
function aliasesWrittenOut({ source, document }: Header, splices: readonly Splice[]): Splice[] {
  const written: Splice[] = [];
  visit(document, {
    Alias(_, alias): void {
      const target = alias.resolve(document);
      const [own, anchored] = [spanOf(source, alias), spanOf(source, target)];
      const isReplaced = splices.some(({ start, end }) => start <= own.start && own.end <= end);
      const from = source.lastIndexOf('&', offsetOf(target));
      const isAffected = splices.some(({ start, end }) => end >= from && start <= anchored.end + '\r\n'.length);
      if (isAffected && !isReplaced) written.push({ ...own, text: JSON.stringify(target?.toJS(document)) });
    },
  });
  return written;
}

/** YAML has more forms than the edits know. Reading the result back keeps a rare one from being damaged. */
function confirm(before: Header, edited: string, wanted: readonly Change[]): void {
  const flat = readFlat(edited);
  const after = flat === null ? parseYaml(edited) : { properties: flat };
  if ('properties' in after) {
    const shapes = new Set(wanted.map(([key]) => keyShape(key)));
    const others = (properties: object): unknown[] =>
      Object.entries(properties).filter(([key]) => !shapes.has(keyShape(key)));
    const holds = ([key, value]: Change): boolean => {
      const pair = pairNamed(before.document.contents, key);
      const name = (pair && keyOf(pair)) ?? key;
      return value === undefined ? !Object.hasOwn(after.properties, name) : readsAs(key, after.properties[name], value);
    };
    if (wanted.every(holds) && dequal(others(before.properties), others(after.properties))) return;
  }
  const keys = wanted.map(([key]) => key).join(', ');
  throw new LstackError('refused', `Cannot change ${keys} safely in this frontmatter. Write each as "name: value".`);
}

function unreadable(line: number, message: string): LstackError {
  return new LstackError('unreadable', `Cannot change the frontmatter, at line ${line}: ${message}.`);
}
