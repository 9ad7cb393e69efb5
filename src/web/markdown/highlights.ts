import type { ElementContent, Root } from 'hast';
import { SKIP, visit } from 'unist-util-visit';
import { element, text, textOf } from './element.ts';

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
