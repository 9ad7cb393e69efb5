import { isMap, type Pair } from 'yaml';
import type * as z from 'zod/mini';
import type { Problem } from '../../core/model/finding.ts';
import { nearest } from '../../core/suggest.ts';
import { keyShape } from '../frontmatter/fields.ts';
import { keyOf, pairNamed, pairsOf } from '../frontmatter/pairs.ts';
import { offsetOf, type ParsedYaml, parseYaml } from '../frontmatter/parse-yaml.ts';
import { findConflictMarker } from '../frontmatter/read.ts';
import { shown, textOf } from '../frontmatter/values.ts';
import { lineAt } from '../lines.ts';

/** What a setting may be. `expected` finishes the sentence "expected …". */
export interface Allowed<Value> {
  schema: z.ZodMiniType<Value>;
  expected: string;
}

/** Hands out the values of `lstack.yaml`. A key that nobody reads or allows is reported as unknown. */
export class SettingsFile {
  private readonly text: string;
  private readonly parsed: ParsedYaml | null = null;
  private readonly found: Problem[] = [];
  private readonly known = new Set<string>();

  constructor(text: string) {
    this.text = text;
    const parsed = findConflictMarker(text) ?? parseYaml(text);
    if ('rule' in parsed) this.found.push({ ...parsed, rule: 'settings' });
    else if ('offset' in parsed) this.error(parsed.offset, parsed.message);
    else this.parsed = parsed;
  }

  /** `path` is `key` or `group.key`. The fallback stands in for a missing, empty or impossible value. */
  read<Value>(path: string, { schema, expected }: Allowed<Value>, fallback: Value): Value {
    this.known.add(path);
    let node: unknown = this.parsed?.document.contents;
    let value: unknown = this.parsed?.properties;
    let pair: Pair | undefined;
    for (const name of path.split('.')) {
      pair = pairNamed(node, name);
      if (pair === undefined) return fallback;
      node = pair.value;
      value = Reflect.get(Object(value), keyOf(pair) ?? name);
    }
    if (value === null || value === '') return fallback;
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    this.error(offsetOf(pair?.key), `${path} is ${shown(value)}; expected ${expected}`);
    return fallback;
  }

  /** Keys that may hold anything, because only agents or people read them. */
  allow(...keys: string[]): void {
    for (const key of keys) this.known.add(key);
  }

  /** The wrong values and the unknown keys. Call this after the last `read`. */
  problems(): Problem[] {
    this.checkKeys(this.parsed?.document.contents, '');
    return this.found.toSorted((a, b) => a.line - b.line);
  }

  private checkKeys(map: unknown, prefix: string): void {
    const paths = [...this.known].filter((path) => path.startsWith(prefix));
    const names = [...new Set(paths.map((path) => path.slice(prefix.length).split('.')[0] ?? ''))];
    const seen = new Set<string>();
    for (const pair of pairsOf(map)) {
      const key = keyOf(pair) ?? '';
      const name = names.find((candidate) => keyShape(candidate) === keyShape(key));
      const offset = offsetOf(pair.key);
      if (name === undefined) this.warnUnknown(offset, prefix, key, names);
      else if (seen.has(name)) this.error(offset, `${prefix}${name} is set twice; expected it once`);
      else if (!this.known.has(prefix + name)) this.checkGroup(pair, name);
      seen.add(name ?? '');
    }
  }

  private checkGroup(pair: Pair, name: string): void {
    const value = this.parsed?.properties[keyOf(pair) ?? name];
    if (isMap(pair.value)) this.checkKeys(pair.value, `${name}.`);
    else if (textOf(value) !== '') {
      this.error(offsetOf(pair.key), `${name} is ${shown(value)}; expected indented "name: value" lines under it`);
    }
  }

  private warnUnknown(offset: number, prefix: string, key: string, siblings: readonly string[]): void {
    const misplaced = [...this.known].find((path) => keyShape(path.slice(path.indexOf('.') + 1)) === keyShape(key));
    const meant = nearest(key, siblings);
    let advice = meant === null ? `expected one of ${siblings.join(', ')}` : `did you mean ${meant}?`;
    if (misplaced !== undefined) {
      advice = misplaced.includes('.')
        ? `expected it indented under ${misplaced.split('.')[0]}`
        : 'expected it unindented';
    }
    const message = `${shown(prefix + key)} is not a setting, so it is ignored; ${advice}`;
    this.found.push({ level: 'WARN', rule: 'unknown-setting', line: lineAt(this.text, offset), message });
  }

  private error(offset: number, message: string): void {
    this.found.push({ level: 'ERROR', rule: 'settings', line: lineAt(this.text, offset), message });
  }
}
