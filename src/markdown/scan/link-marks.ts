import { Finder } from './finder.ts';

/** A link within one piece of text. `from` and `to` bound its destination as written, `#heading` included. */
export interface LinkMark {
  kind: 'wiki' | 'markdown';
  embed: boolean;
  start: number;
  end: number;
  from: number;
  to: number;
}

const TITLE = String.raw`(?:[ \t]+(?:"[^"\n]{0,500}"|'[^'\n]{0,500}'))?`;
const DEFINITION = new RegExp(String.raw`^(\[[^^\][][^\][]{0,999}\]:[ \t]*)(?:<([^<>]*)>|([^\s<[]+))${TITLE}[ \t]*$`);
const CLOSE = new RegExp(String.raw`${TITLE}[ \t]*\)`, 'y');
const MARKS = /\\.|\[\[?|\]|<img\s[^<>]{0,500}?\bsrc=["']([^"'<>]{1,2000})["']/g;
const MAX_PARENTHESES = 32;

/** `mask` has its code, math and comments blotted out. An image inside a link comes before that link. */
export function linkMarksOf(mask: string): LinkMark[] {
  const definition = DEFINITION.exec(mask);
  if (definition) {
    const [, label = '', angled, bare = ''] = definition;
    const from = label.length + (angled === undefined ? 0 : 1);
    // `[Note]: remember` is prose more often than a reference to a file.
    if (!/[./]\w/.test(angled ?? bare)) return [];
    return [{ kind: 'markdown', embed: false, start: 0, end: mask.length, from, to: from + (angled ?? bare).length }];
  }
  const marks: LinkMark[] = [];
  const opens: number[] = [];
  const add = (kind: LinkMark['kind'], open: number, end: number, from: number, to: number): void => {
    const embed = mask[open - 1] === '!';
    if (!mask.slice(from, to).includes('\0'))
      marks.push({ kind, embed, start: embed ? open - 1 : open, end, from, to });
    MARKS.lastIndex = end;
  };
  const [nextOpen, nextClose] = [new Finder(mask, '['), new Finder(mask, ']')];
  MARKS.lastIndex = 0;
  for (let match = MARKS.exec(mask); match; match = MARKS.exec(mask)) {
    const { 0: mark, 1: image, index: at } = match;
    if (image !== undefined) {
      const end = at + mark.length;
      marks.push({ kind: 'markdown', embed: true, start: at, end, from: end - 1 - image.length, to: end - 1 });
    } else if (mark === ']') {
      const open = opens.pop();
      const destination = open !== undefined && mask[at + 1] === '(' && destinationAt(mask, at + 2);
      if (destination) add('markdown', open, ...destination);
    } else if (mark[0] === '[') {
      const close = mark === '[[' ? nextClose.from(at) : -1;
      if (mask[close + 1] === ']' && close < nextOpen.from(at + 2) && close > 0 && mask[close + 2] !== '(') {
        // In a table the bar before an alias is escaped.
        const [name = ''] = mask.slice(at + 2, close).split(/\\?\|/, 1);
        add('wiki', at, close + 2, at + 2, at + 2 + name.length);
      } else {
        opens.push(at);
        MARKS.lastIndex = at + 1;
      }
    }
  }
  return marks;
}

function destinationAt(mask: string, start: number): [end: number, from: number, to: number] | null {
  let from = start;
  while (mask[from] === ' ') from++;
  const angled = mask[from] === '<';
  if (angled) from++;
  let to = from;
  for (let depth = 0; to < mask.length; to++) {
    const char = mask.charAt(to);
    if (char === '\\') to++;
    else if (angled ? char === '>' || char === '<' : char <= ' ' || (char === ')' && depth-- === 0)) break;
    else if (char === '(' && !angled && ++depth > MAX_PARENTHESES) return null;
  }
  CLOSE.lastIndex = angled ? to + 1 : to;
  return CLOSE.test(mask) ? [CLOSE.lastIndex, from, to] : null;
}
