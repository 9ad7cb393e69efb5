import type { Node } from '../core/node.ts';

/** iCloud's `a 2` and `a(1)`. Obsidian's own "Make a copy" gives `a 1`, which the learner means as a new note. */
const NUMBERED = /(?: [2-9]| \d\d| ?\(\d\d?\))(?=\.md$)/i;

/** OneDrive adds the computer's name: `a-DESKTOP-4F2K`. */
const COMPUTER = /^-\p{Lu}./u;

/**
 * Copies with a name that an ordinary note could have, such as `Lecture 2`.
 * One gives itself away by holding the `id` of the file beside it, or all of its text.
 */
export function unnamedCopies(nodes: readonly Node[]): Set<Node> {
  const suspects = nodes.filter((node) => NUMBERED.test(node.path) || computerSuffix(node) !== null);
  if (suspects.length === 0) return new Set();
  const byPath = new Map(nodes.map((node) => [node.path.normalize('NFC'), node]));
  return new Set(
    suspects.filter((node) => {
      const original = byPath.get(originalPath(node));
      if (original === undefined || original === node) return false;
      return declaredId(node) === original.id || (node.text.trim() !== '' && node.text === original.text);
    }),
  );
}

function declaredId({ properties: { id } }: Node): string | null {
  return typeof id === 'string' || typeof id === 'number' ? String(id).normalize('NFC') : null;
}

function computerSuffix(node: Node): string | null {
  if (node.properties.id === node.id) return null;
  const id = declaredId(node);
  const suffix = id !== null && node.id.startsWith(id) ? node.id.slice(id.length) : '';
  return COMPUTER.test(suffix) ? suffix : null;
}

function originalPath(node: Node): string {
  const path = node.path.normalize('NFC');
  const suffix = computerSuffix(node);
  return suffix === null ? path.replace(NUMBERED, '') : `${path.slice(0, -`${suffix}.md`.length)}.md`;
}
