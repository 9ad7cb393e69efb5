import type { ElementContent, Root } from 'hast';
import { SKIP, visit } from 'unist-util-visit';
import { element, isTag, text, textOf } from './element.ts';

const OPENING = /^\[!([^\]|\n]{1,40})(?:\|[^\]\n]{0,80})?\]([+-]?)[ \t]*/;
const TONES: Readonly<Record<string, readonly string[]>> = {
  good: ['tip', 'hint', 'important', 'success', 'check', 'done'],
  careful: ['question', 'help', 'faq', 'warning', 'caution', 'attention'],
  bad: ['failure', 'fail', 'missing', 'danger', 'error', 'bug'],
  quiet: ['quote', 'cite', 'example'],
};

/** `> [!tip] Title`. With `-` after the bracket it starts folded, with `+` unfolded. */
export function addCallouts(tree: Root): void {
  visit(tree, 'element', (quote) => {
    if (quote.tagName !== 'blockquote') return;
    const paragraph = quote.children.find((child) => child.type === 'element');
    if (!isTag(paragraph, 'p')) return;
    const [first] = paragraph.children;
    const opening = first?.type === 'text' ? OPENING.exec(first.value) : null;
    if (first?.type !== 'text' || opening === null) return;
    const [marker, written = '', fold] = opening;
    const kind = written.toLowerCase();
    first.value = first.value.slice(marker.length);

    const lineEnd = paragraph.children.findIndex((child) => isTag(child, 'br'));
    const line = paragraph.children.splice(0, lineEnd < 0 ? Infinity : lineEnd);
    paragraph.children.shift();
    const hasTitle = line.map(textOf).join('').trim() !== '';
    const title = hasTitle ? line : [text(kind.charAt(0).toUpperCase() + kind.slice(1))];
    const tone = Object.keys(TONES).find((name) => TONES[name]?.includes(kind)) ?? 'plain';

    quote.tagName = fold === '' ? 'div' : 'details';
    quote.properties = { className: ['callout', `callout-${tone}`], open: fold === '+' };
    quote.children = [
      element(fold === '' ? 'p' : 'summary', { className: ['callout-title'] }, title),
      ...quote.children.filter((child) => child !== paragraph || paragraph.children.length > 0),
    ];
  });
}

const MARK = /((?<!=)==(?!=))/;

/** `==words==`. The marks must hug the words, so `a == b or b == c` stays as it is. */
export function addHighlights(tree: Root): void {
  visit(tree, 'element', (node) => {
    if (node.tagName === 'code' || node.tagName === 'pre' || node.tagName === 'mark') return SKIP;
    if (node.children.some((child) => child.type === 'text' && MARK.test(child.value))) {
      node.children = highlighted(node.children.flatMap(splitAtMarks));
    }
    return undefined;
  });
}

function splitAtMarks(node: ElementContent): ElementContent[] {
  return node.type === 'text' ? node.value.split(MARK).filter(Boolean).map(text) : [node];
}

function highlighted(pieces: readonly ElementContent[]): ElementContent[] {
  const done: ElementContent[] = [];
  let opened = -1;
  pieces.forEach((piece, place) => {
    const [before, after] = [pieces[place - 1], pieces[place + 1]];
    const isMark = piece.type === 'text' && piece.value === '==';
    if (isMark && opened >= 0 && before !== undefined && !/\s/.test(textOf(before).slice(-1))) {
      done.push(element('mark', {}, done.splice(opened).slice(1)));
      opened = -1;
      return;
    }
    if (isMark && after !== undefined && !/^\s/.test(textOf(after))) opened = done.length;
    done.push(piece);
  });
  return done;
}
