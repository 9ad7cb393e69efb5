export interface Header {
  /** By key, in lower case. */
  values: Map<string, string>;
  /** Undefined if the header names none. */
  separator: string | undefined;
  /** The text below it, and the line on which that begins. */
  body: string;
  firstLine: number;
}

/** What only a field of HTML holds; `a<b` and `List<T>` are not among it. */
export const HTML = /<br ?\/?>|<\/(?:div|b|i|u|span|p|li|sub|sup|font|strong|em|a)>|<img |&nbsp;|\[sound:/i;

const KEY =
  /^"?# ?(separator|html|tags|columns|notetype|deck|if matches|match scope|(?:guid|notetype|deck|tags) column) ?:(.*)$/i;
const SEPARATORS: Readonly<Record<string, string>> = {
  tab: '\t',
  comma: ',',
  semicolon: ';',
  space: ' ',
  pipe: '|',
  colon: ':',
};

export function headerOf(text: string): Header {
  const values = new Map<string, string>();
  let separator: string | undefined;
  let [at, firstLine] = [0, 1];
  for (const [line] of text.matchAll(/[^\n]*\n?/g)) {
    const [, key, written = ''] = KEY.exec(line.replace(/\n$/, '')) ?? [];
    // A line that begins with # is a comment to Anki, but older exports hold cards such as "#include".
    const isComment = line.startsWith('#') && !line.includes(separator ?? '\t');
    if (key === undefined && !isComment && line !== '\n') break;
    // A spreadsheet that saves the file again pads each line with separators.
    const value = written.replace(/(?<![\s,;"])[\s,;"]+$/, '').trim();
    if (key) values.set(key.toLowerCase(), key.toLowerCase() === 'columns' ? written : value);
    if (key?.toLowerCase() === 'separator') separator = SEPARATORS[value.toLowerCase()] ?? symbolIn(written);
    at += line.length;
    firstLine += 1;
  }
  return { values, separator, body: text.slice(at), firstLine };
}

function symbolIn(written: string): string | undefined {
  const symbol = written.trim()[0] ?? written[0];
  return symbol !== undefined && Object.values(SEPARATORS).includes(symbol) ? symbol : undefined;
}
