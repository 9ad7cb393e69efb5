import type { Element, ElementContent, Properties, Text } from 'hast';

export function element(tagName: string, properties: Properties, children: ElementContent[] = []): Element {
  return { type: 'element', tagName, properties, children };
}

export function text(value: string): Text {
  return { type: 'text', value };
}

export function isTag(node: ElementContent | undefined, tagName: string): node is Element & { tagName: string } {
  return node?.type === 'element' && node.tagName === tagName;
}

export function textOf(node: ElementContent): string {
  return node.type === 'element' ? node.children.map(textOf).join('') : node.type === 'text' ? node.value : '';
}
