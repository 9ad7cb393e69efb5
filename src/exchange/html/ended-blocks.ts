const ITEM = /^( *)(?:[-+*]|(\d{1,9}[.)])) /;
const FENCE = /^ *(`{3,})/;

/**
 * Markdown reads a line straight after a list or a quote as more of it, and the blank line that would part them ends
 * a card. So such a list is written as plain lines, and such a quote gets an empty last line.
 */
export function withBlocksEnded(markdown: string): string {
  if (!markdown.includes('\n')) return markdown;
  const lines: string[] = [];
  let listStart: number | null = null;
  let fence: string | null = null;
  for (const line of markdown.split('\n')) {
    const mark = FENCE.exec(line)?.[1];
    if (fence !== null || mark !== undefined) {
      if (fence === null) fence = mark ?? null;
      else if (line.trim() === fence) fence = null;
      listStart = null;
    } else if (ITEM.test(line)) listStart ??= lines.length;
    else if (line === '' || line.startsWith('>')) listStart = null;
    else if (!line.startsWith(' ')) {
      if (listStart !== null) for (const item of lines.splice(listStart)) lines.push(plain(item));
      else if (/^>./.test(lines.at(-1) ?? '')) lines.push('>');
      listStart = null;
    }
    lines.push(line);
  }
  return lines.join('\n');
}

/** After a number, a no-break space begins no list. */
function plain(line: string): string {
  return line.replace(ITEM, (_, indent: string, number?: string) =>
    number === undefined ? `${indent}${indent === '' ? '•' : '◦'} ` : `${indent}${number}\u00A0`,
  );
}
