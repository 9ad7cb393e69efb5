import { viewPaths } from '../core/model/file-names.ts';
import type { Node } from '../core/model/node.ts';
import { nameKey } from '../core/natural-order.ts';
import { linksOf } from '../markdown/body/links.ts';
import { linkResolver } from '../markdown/body/resolve-link.ts';
import { sectionKey, sectionsOf } from '../markdown/body/sections.ts';
import { tallyCards } from '../markdown/cards/cards.ts';
import { keyFor } from '../markdown/frontmatter/prefix.ts';
import type { LintInput, Scan, ScannedVault } from './rule.ts';

export function scanVault(input: LintInput): ScannedVault {
  const resolve = linkResolver(input.files, viewPaths(input.settings.layout.home));
  const scans = input.tree.nodes.map((node): Scan => {
    const sections = sectionsOf(node);
    const { count, problems, long } = tallyCards(node, input.cardSyntax, sections);
    const hasSummary = sections.some(
      ({ name, start, end }) => sectionKey(name) === 'summary' && node.text.slice(start, end).trim() !== '',
    );
    const links = linksOf(node).map(({ target, embed, line }) => ({
      target,
      embed,
      line,
      path: resolve(target, node.path),
    }));
    return { node, sections, hasSummary, cardCount: count, cardProblems: problems, longCards: long, links };
  });
  return { ...input, scans, byLeftoverId: byLeftoverId(input.tree.nodes) };
}

/** The node's `id` property, if the reader found it to be unlike the file's name. */
export function leftoverId(node: Node): string | null {
  if (!node.problems.some(({ rule }) => rule === 'id-mismatch')) return null;
  return String(
    Object.entries(node.properties).find(([key]) => key.toLowerCase() === keyFor('id', node.layout))?.[1] ?? '',
  );
}

function byLeftoverId(nodes: readonly Node[]): Map<string, Node> {
  const found = new Map<string, Node>();
  for (const node of nodes) {
    const id = leftoverId(node);
    if (id !== null && !found.has(nameKey(id))) found.set(nameKey(id), node);
  }
  return found;
}
