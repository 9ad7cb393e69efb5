import type { Element, ElementContent, Root } from 'hast';
import { visit } from 'unist-util-visit';
import { headingKey } from '../../actions/look/markup.ts';
import { element, isTag, textOf } from './element.ts';
import type { StandIns } from './stand-ins.ts';

const HEADING = /^h[1-6]$/;
const BLOCK_ID = /(?:^|\s)(\^[A-Za-z0-9-]+)\n?$/;

/** The id in a page of a heading, or of a `^block`. */
export function anchorOf(part: string): string {
  return `${part.startsWith('^') ? 'block' : 'section'}-${headingKey(part)}`;
}

/** Anchors for links to headings and blocks, names for task boxes, and room for wide tables. */
export function addStructure(tree: Root, standIns: StandIns): void {
  const tables = new Set<Element>();
  visit(tree, 'element', (node, index, parent) => {
    const { tagName, properties } = node;
    if (HEADING.test(tagName)) {
      properties.id ??= anchorOf(standIns.restored(textOf(node)));
      // The page has its own first heading.
      if (tagName === 'h1') node.tagName = 'h2';
    } else if (tagName === 'p' || tagName === 'li') takeBlockId(node);
    else if (tagName === 'input') properties.ariaLabel = properties.checked ? 'Done' : 'Not done';
    else if (tagName === 'table' && index !== undefined && !tables.has(node)) {
      tables.add(node);
      parent?.children.splice(index, 1, element('div', { className: ['scrolls'], tabIndex: 0 }, [node]));
    }
  });
}

/** An id ends a line, which a list item's own sublist may follow. */
function takeBlockId(block: Element): void {
  block.children.forEach((child, place) => {
    const next = block.children[place + 1];
    const endsLine = next === undefined || ['br', 'ul', 'ol'].some((name) => isTag(next, name));
    const found = child.type === 'text' && endsLine ? BLOCK_ID.exec(child.value) : null;
    // In `**x**^2` the caret is a power. After an empty anchor it is not.
    const before = block.children[place - 1];
    const isPower = found?.[0].startsWith('^') && before !== undefined && textOf(before) !== '';
    if (child.type !== 'text' || !found?.[1] || isPower) return;
    child.value = child.value.slice(0, found.index);
    block.properties.id ??= anchorOf(found[1]);
  });
}

/** Each block runs in the direction of its own first letter, so Arabic and English can share a card. */
export function addDirections(tree: Root): void {
  for (const block of tree.children)
    if (block.type === 'element' && block.tagName !== 'pre') block.properties.dir = 'auto';
}

/** A new node has a heading for every section, and most stay empty. */
export function withoutEmptySections(content: readonly ElementContent[]): ElementContent[] {
  const kept: ElementContent[] = [];
  let nextLevel = 0;
  for (const block of content.toReversed()) {
    if (block.type !== 'element' && textOf(block).trim() === '') continue;
    const level = block.type === 'element' && HEADING.test(block.tagName) ? Number(block.tagName[1]) : Infinity;
    if (level !== Infinity && level >= nextLevel) continue;
    nextLevel = level;
    kept.push(block);
  }
  return kept.reverse();
}
