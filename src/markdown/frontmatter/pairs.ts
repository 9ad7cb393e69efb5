import { isMap, isScalar, type Pair } from 'yaml';
import { keyShape } from './fields.ts';

/** The name of a pair's key as written, or null if the key is itself a list or map. */
export function keyOf({ key }: Pair): string | null {
  return isScalar(key) ? String(key.value) : null;
}

export function pairsOf(node: unknown): Pair[] {
  return isMap(node) ? node.items : [];
}

/** The pair with this very key, else one that spells it another way. */
export function pairNamed(node: unknown, name: string): Pair | undefined {
  const pairs = pairsOf(node);
  const shape = keyShape(name);
  return pairs.find((pair) => keyOf(pair) === name) ?? pairs.find((pair) => keyShape(keyOf(pair) ?? '') === shape);
}
