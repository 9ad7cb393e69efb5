import { lineAt } from '../lines.ts';
import { findFences } from './fences.ts';
import { keyShape } from './fields.ts';

/** A key at the start of a line, or a quoted one inside JSON. */
const KEY = /^([ \t]*)["']?([^\s"':#{][^"':\r\n]{0,100})["']? ?:|[{,] ?"([^"\r\n]{1,100})" ?:/gm;

/**
 * The line of a frontmatter property, however its key is spelt; 1 when it is absent.
 * Lint asks this for thousands of nodes, so it looks at lines and does not parse.
 */
export function fieldLine(text: string, key: string): number {
  const fences = findFences(text);
  if (fences === null || 'rule' in fences) return 1;
  const exact = text.indexOf(`\n${key}:`, fences.start - 1);
  if (exact >= 0 && exact + 1 < fences.end) return lineAt(text, exact + 1);
  const shape = keyShape(key);
  let best: { offset: number; distance: number } | null = null;
  for (const match of text.slice(fences.start, fences.end).matchAll(KEY)) {
    const written = match[2] ?? match[3] ?? '';
    if (keyShape(written) !== shape) continue;
    // A nested map can repeat the key, so the least indented wins, and then the exact spelling.
    const distance = (match[1]?.length ?? 0) * 2 + (written === key ? 0 : 1);
    if (best === null || distance < best.distance) best = { offset: match.index, distance };
    if (distance === 0) break;
  }
  return best === null ? 1 : lineAt(text, fences.start + best.offset);
}
