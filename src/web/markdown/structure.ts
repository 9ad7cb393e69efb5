import type { Element, Root } from 'hast';
import { visit } from 'unist-util-visit';
import { headingKey } from '../../actions/look/follow-links.ts';
import { element, textOf } from './element.ts';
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

function takeBlockId(block: Element): void {
  const last = block.children.at(-1);
  const found = last?.type === 'text' ? BLOCK_ID.exec(last.value) : null;
  // In `**x**^2` the caret is a power.
  const isPower = found?.[0].startsWith('^') && block.children.length > 1;
  if (last?.type !== 'text' || !found?.[1] || isPower) return;
  last.value = last.value.slice(0, found.index);
  block.properties.id ??= anchorOf(found[1]);
}
