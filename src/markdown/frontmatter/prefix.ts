import type { Layout } from '../../core/model/layout.ts';
import { keyShape, meaningOf } from './fields.ts';

/** The key under which a property is written. `aliases` is Obsidian's, and like the learner's own has no prefix. */
export function keyFor(name: string, layout: Layout): string {
  const isOurs = name !== 'aliases' && meaningOf(name).name === name;
  return isOurs ? layout.property_prefix + name : name;
}

export function underKeys<Value>(values: Record<string, Value>, layout: Layout): Record<string, Value> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [keyFor(name, layout), value]));
}

/** What a written key is without the prefix; null if the key is the learner's own. */
export function withoutPrefix(key: string, layout: Layout): string | null {
  const prefix = layout.property_prefix;
  if (key.startsWith(prefix)) return key.slice(prefix.length);
  const [shape, start] = [keyShape(key), keyShape(prefix)];
  if (shape === 'aliases') return key;
  return start !== '' && shape.startsWith(start) ? meaningOf(shape.slice(start.length)).name : null;
}
