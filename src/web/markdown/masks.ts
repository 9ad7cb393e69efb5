import type { Element, ElementContent, Root } from 'hast';
import { SKIP, visit } from 'unist-util-visit';
import { boxOf, MASKS_LANGUAGE, readMasks } from '../../actions/look/markup.ts';
import type { Mask, Masks } from '../../markdown/cards/masks.ts';
import { element, isTag, text, textOf } from './element.ts';

/**
 * Lays each `masks` block over the picture above it. The masks come in the same HTML as the picture, and need no
 * script, so the picture is never seen bare.
 */
export function drawMasks(tree: Root): void {
  visit(tree, 'element', (pre, index, parent) => {
    const [code] = pre.children;
    if (pre.tagName !== 'pre' || !isTag(code, 'code') || !parent || index === undefined) return undefined;
    if (String(code.properties.className) !== `language-${MASKS_LANGUAGE}`) return SKIP;
    const masks = readMasks(textOf(code));
    const above = parent.children.slice(0, index).findLast((child) => child.type === 'element');
    const picture = above && !('fault' in masks) && takeLastPicture(above);
    if (!picture) return SKIP;
    const layer = element(
      'div',
      { className: ['masks'] },
      masks.masks.toSorted(askedLast(masks)).map((mask) => drawn(mask, masks)),
    );
    const side = masks.asked ? [masks.asked.isShown ? 'is-answer' : 'is-question'] : [];
    parent.children[index] = element('div', { className: ['occlusion', ...side] }, [picture, layer]);
    return SKIP;
  });
}

function takeLastPicture(block: Element): Element | undefined {
  let last: { picture: Element; among: Element['children'] } | undefined;
  visit(block, 'element', (picture, _, parent) => {
    if (picture.tagName === 'img' && parent) last = { picture, among: parent.children };
  });
  last?.among.splice(last.among.indexOf(last.picture), 1);
  return last?.picture;
}

/** The asked mask lies over the others, so that it can be seen. */
function askedLast({ asked }: Masks): (one: Mask, other: Mask) => number {
  return (one, other) => Number(one.number === asked?.number) - Number(other.number === asked?.number);
}

function drawn(mask: Mask, { asked }: Masks): Element {
  const { shape, number, left, top, angle = 0, fill } = mask;
  const isAsked = number === asked?.number;
  const place = `left:${percent(left)};top:${percent(top)};rotate:${angle}deg${fill && !isAsked ? `;--mask:${fill}` : ''}`;
  if (mask.shape === 'text') {
    const style = `${place};font-size:${(mask.size * 100).toFixed(2)}cqh`;
    return element('span', { className: ['mask-text'], style }, [text(mask.text)]);
  }
  const { width, height } = mask.shape === 'polygon' ? boxOf(mask.points) : mask;
  const state = isAsked ? [asked.isShown ? 'is-shown' : 'is-asked'] : [];
  const sign = asked ? (isAsked && !asked.isShown ? '?' : '') : String(number || '');
  return element(
    'span',
    {
      className: ['mask', `mask-${shape}`, ...state],
      style: `${place};width:${percent(width)};height:${percent(height)}`,
    },
    [...(mask.shape === 'polygon' ? [polygon(mask.points)] : []), element('b', {}, [text(sign)])],
  );
}

function polygon(points: Extract<Mask, { shape: 'polygon' }>['points']): ElementContent {
  const { left, top, width, height } = boxOf(points);
  const inBox = points.map(([x, y]) => [(x - left) / (width || 1), (y - top) / (height || 1)].map((n) => n.toFixed(4)));
  return element('svg', { viewBox: '0 0 1 1', preserveAspectRatio: 'none', ariaHidden: 'true' }, [
    element('polygon', { points: inBox.join(' ') }),
  ]);
}

function percent(fraction: number): string {
  return `${(fraction * 100).toFixed(2)}%`;
}
