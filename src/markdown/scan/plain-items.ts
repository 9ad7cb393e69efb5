import type { Stretch } from './scanner.ts';

interface PlainItem {
  /** After the `- `, trimmed. */
  text: string;
  line: number;
}

/** A `- ` line that opens no block inside the item, and holds no comment, block id or `$$`. */
const PLAIN_ITEM = /- (?![\s\d#>+=_`~-]|\*[\s*]*(?:\s|$))(?!$)[^\r\n<%^$]*(?:\$(?!\$)[^\r\n<%^$]*)*(?:\r?\n|$)/y;
/** The pattern keeps a frame for each dollar, so a long section goes to the scanner. */
const MAX_CHARACTERS = 20_000;

/** The items of a stretch that holds only blank lines and plain one-line items, as most do. Null for any other. */
export function plainItemsOf(text: string, { start, end, line }: Stretch): PlainItem[] | null {
  if (end - start > MAX_CHARACTERS) return null;
  const items: PlainItem[] = [];
  for (let at = start, number = line; at < end; number += 1) {
    if (text[at] === '\n') at += 1;
    else if (text[at] === '\r' && text[at + 1] === '\n') at += 2;
    else {
      PLAIN_ITEM.lastIndex = at;
      if (!PLAIN_ITEM.test(text)) return null;
      items.push({ text: text.slice(at + 2, PLAIN_ITEM.lastIndex).trim(), line: number });
      at = PLAIN_ITEM.lastIndex;
    }
  }
  return items;
}
