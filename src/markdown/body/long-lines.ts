import type { Root } from 'mdast';
import { Scanner } from '../scan/scanner.ts';

/** In characters. The parser's time grows with the square of the markup in one paragraph. */
const LONGEST = 2000;
/** A Unicode noncharacter, which opens a paragraph that goes on from the one above. */
const GOES_ON = '\ufdd5';
const SIGNS =
  /\\.|`+|\*+|~~|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])|<\/?[a-z][^<>]{0,500}>|\]\([^()]{0,500}\)|[[\] ]/giu;
const HTML_BLOCK = /^<\/?(?:div|p|pre|table|[ou]l|li|h\d|details|blockquote|center|!--)\b/i;

/** Parses a very long line of prose in parts, cut where no markup is open. The tree is that of the whole. */
export function parseInParts(markdown: string, parse: (markdown: string) => Root): Root {
  if (markdown.length <= LONGEST) return parse(markdown);
  const scanner = new Scanner(markdown, { start: 0, end: markdown.length, line: 1 });
  let parted = '';
  let from = 0;
  while (scanner.next()) {
    const { kind, depth, start, end, line, lastLine } = scanner;
    const text = markdown.slice(start, end);
    if (kind !== 'text' || depth > 0 || lastLine > line || text.includes('|') || HTML_BLOCK.test(text)) continue;
    for (const cut of cutsIn(text)) {
      parted += `${markdown.slice(from, start + cut)}\n\n${GOES_ON}`;
      from = start + cut;
    }
  }
  const tree = parse(parted + markdown.slice(from));
  const blocks = tree.children.splice(0);
  for (const block of blocks) {
    const above = tree.children.at(-1);
    const [first] = block.type === 'paragraph' ? block.children : [];
    const goesOn = first?.type === 'text' && first.value.startsWith(GOES_ON);
    if (goesOn) first.value = first.value.slice(GOES_ON.length);
    if (goesOn && above?.type === 'paragraph' && block.type === 'paragraph') above.children.push(...block.children);
    else tree.children.push(block);
  }
  return tree;
}

/** The offsets of the spaces at which the line may be cut. A mark that is never closed delays a cut only for a while. */
function cutsIn(line: string): number[] {
  const cuts: number[] = [];
  const open = new Set<string>();
  for (const { 0: sign, index } of line.length > LONGEST ? line.matchAll(SIGNS) : []) {
    const length = index - (cuts.at(-1) ?? 0);
    if (sign === ' ' && length > (open.size === 0 ? LONGEST : 5 * LONGEST)) {
      cuts.push(index);
      open.clear();
    } else if (sign.startsWith(']')) open.delete('[');
    else if (/^[`*~_[]/.test(sign) && !open.delete(sign)) open.add(sign);
  }
  return cuts;
}
