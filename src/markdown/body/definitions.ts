// Footnotes and reference links, whose definitions stand elsewhere in their note.
import { Scanner } from '../scan/scanner.ts';
import { maskOf } from '../scan/spans.ts';
import { type Body, bodyOf } from './sections.ts';

const OPENING = /^\[([^[\]\r\n]+)\]:/;
/** A footnote goes on over indented lines, and over lines that touch it. */
const FOOTNOTE_TEXT = /.*(?:\n(?:[ \t]*\n)*(?: {2}|\t)[ \t]*\S.*|\n(?![[#>]|[-*+] |```|~~~|.*::) ?\S.*)*/y;
/** A destination and a title, each on the same line or the next. */
const LINK_TEXT = /[ \t]*\n?[ \t]*(?:<[^<>\n]*>|\S+)(?:[ \t]*\n?[ \t]*(?:".*"|'.*'|\(.*\)))?[ \t]*$/my;
/** An escape or a wikilink, which is passed over, or else `[^note]`, `[text][label]`, `[label][]` or `[label]`. */
const REFERENCE = /\\.|\[\[[^[\]]*\]\]|\[(\^[^[\]\s]+)\]|\[([^[\]]+)\](?:\[(?!\^)([^[\]]*)\])?(?!\()/g;

/** Labels match whatever their case and spacing. A footnote's begins with `^`. */
export function labelKey(label: string): string {
  return label.trim().replace(/\s+/g, ' ').toLowerCase();
}

/** What follows the colon of each definition, by `labelKey`. The first of a label counts. */
export function definitionsOf(note: Body): Map<string, string> {
  const definitions = new Map<string, string>();
  if (!note.text.includes(']:')) return definitions;
  const body = { text: note.text.slice(note.bodyStart).replace(/\r\n?/g, '\n'), bodyStart: 0 };
  const scanner = new Scanner(body.text, bodyOf(body));
  while (scanner.next()) {
    const [opening, label] = OPENING.exec(body.text.slice(scanner.content, scanner.end)) ?? [];
    if (scanner.kind !== 'text' || !opening || !label || definitions.has(labelKey(label))) continue;
    const pattern = label.startsWith('^') ? FOOTNOTE_TEXT : LINK_TEXT;
    pattern.lastIndex = scanner.content + opening.length;
    const text = pattern.exec(body.text)?.[0];
    if (text !== undefined) definitions.set(labelKey(label), text.trimEnd());
  }
  return definitions;
}

/** The Markdown with the label of each reference, outside code, math and comments, replaced by what `rename` gives. */
export function relabelled(markdown: string, rename: (label: string) => string): string {
  let [changed, at] = ['', 0];
  const scanner = new Scanner(markdown, bodyOf({ text: markdown, bodyStart: 0 }));
  while (scanner.next()) {
    if (scanner.kind !== 'text' && scanner.kind !== 'heading') continue;
    for (const match of maskOf(markdown.slice(scanner.content, scanner.end)).matchAll(REFERENCE)) {
      const { 0: whole, 1: footnote, 2: text = '', 3: named } = match;
      const label = footnote || named || text;
      const next = label && rename(label);
      if (next === label) continue;
      const start = scanner.content + match.index;
      changed += `${markdown.slice(at, start + (footnote ? 0 : text.length + 2))}[${next}]`;
      at = start + whole.length;
    }
  }
  return changed + markdown.slice(at);
}
