import { maskOfText } from './mask-of-text.ts';

/** It may hold a link. What a quantifier follows is a regular expression, as in `^[abc]+`. */
const FOOTNOTE = /(?<![\\[])\^\[((?:[^[\]\n]|\[[^[\]\n]*\])+)\](?![(+{$])/g;
/** `2^[n]` is a power, and `x^[...]` a gap in one. */
const WORDS = /[a-z]{3}|[a-z]\. |[^ -~]/i;

/** Obsidian's `^[words]`, as `replace` writes each. */
export function replaceInlineFootnotes(text: string, replace: (words: string) => string): string {
  if (!text.includes('^[')) return text;
  let replaced = '';
  let at = 0;
  for (const { 0: whole, index } of maskOfText(text).matchAll(FOOTNOTE)) {
    const words = text.slice(index + 2, index + whole.length - 1);
    if (!WORDS.test(words)) continue;
    replaced += text.slice(at, index) + replace(words);
    at = index + whole.length;
  }
  return replaced + text.slice(at);
}

/** Each inline footnote becomes an ordinary one, which a Markdown parser knows. */
export function withFootnotesBelow(markdown: string): string {
  const notes: string[] = [];
  const text = replaceInlineFootnotes(markdown, (words) => `[^inline-${notes.push(words)}]`);
  return text + notes.map((words, at) => `\n\n[^inline-${at + 1}]: ${words}`).join('');
}
