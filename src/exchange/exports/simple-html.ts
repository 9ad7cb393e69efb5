/** Emphasis between letters and code of plain words, apart from other words. */
const SPAN =
  /(?<=^|[ (])(?:(\*\*?)([\p{L}\p{N}](?:[\p{L}\p{M}\p{N} ,'-]*[\p{L}\p{N}])?)\1|`([\w.()=+-]+(?: [\w.()=+-]+)*)`)(?=$|[ .,;:?!)])/gu;
const BULLET = '- ';
/** A bracket could be a task's box. */
const ITEM = /^- (?!\[)/;
const TAGS: Readonly<Record<string, string>> = { '*': 'em', '**': 'strong' };
/** It could begin a block, or holds a mark, an address or an odd space. `[...]` and `a_b` are neither. */
const NOT_TEXT =
  /^(?:[-+#>=:]|\d+[.)](?: |$))|^\s|\s$|^$|[\\*`<&~|@\p{Cc}]|\[\^|\][(:]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|www\.|:\/\/|[^\S \u00A0]/iu;

/** What the Markdown parser would give, at a hundredth of the cost; null for text that needs the parser. */
export function simpleHtml(markdown: string): string | null {
  const lines = markdown.split('\n');
  const listAt = lines.findIndex((line) => line.startsWith(BULLET));
  if (listAt < 0) return linesHtml(lines);
  const lead = listAt === 0 ? '' : linesHtml(lines.slice(0, listAt));
  const items = lines.slice(listAt).map((line) => (ITEM.test(line) ? linesHtml([line.slice(BULLET.length)]) : null));
  if (lead === null || items.includes(null)) return null;
  return `${lead && `<p>${lead}</p>\n`}<ul>\n${items.map((item) => `<li>${item}</li>\n`).join('')}</ul>`;
}

function linesHtml(lines: readonly string[]): string | null {
  if (lines.some((line) => NOT_TEXT.test(line.replace(SPAN, (_, __, words = 'x') => `x${words}`)))) return null;
  const tagged = (_: string, mark = '', words?: string, code?: string): string => {
    const tag = TAGS[mark] ?? 'code';
    return `<${tag}>${words ?? code}</${tag}>`;
  };
  return lines.map((line) => line.replace(SPAN, tagged)).join('<br>');
}
