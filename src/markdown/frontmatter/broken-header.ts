import { findFences } from './fences.ts';

const CLOSING = /^(?:---|\.\.\.)/;
/** A blank line, a heading or a card. */
const BODY = /^\s*$|^#+ |::/;

/** Where a note's header ends. If a fence is missing or misspelt, that is at the closing fence or else before the body. */
export function headerEnd(text: string): number {
  const fences = findFences(text);
  if (fences !== null && !('rule' in fences)) return fences.bodyStart;
  const opening = Math.max(0, text.search(/\S/));
  const [first = '', ...lines] = text.slice(opening).split(/(?<=\n|\r(?!\n))/);
  const closing = lines.findIndex((line) => CLOSING.test(line));
  const body = lines.findIndex((line) => BODY.test(line));
  const count = closing >= 0 ? closing + 1 : body >= 0 ? body : lines.length;
  return opening + first.length + lines.slice(0, count).join('').length;
}
