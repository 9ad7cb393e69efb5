/** HTML as it stands, or a deletion in it. */
export type Part = string | Blank;

export interface Blank {
  /** `{{c1,2::x}}` is asked on two cards. */
  numbers: number[];
  parts: Part[];
  hint: string;
}

interface OpenBlank {
  mark: string;
  parts: Part[];
  /** How many stretches of math or code were open where it began. */
  spans: number;
  braces: number;
  /** Where its hint begins among `parts`. */
  hintAt: number | null;
}

const TOKEN =
  /(\{\{c\d[\d,]*::)|(\\[([]|\[(?:\$\$?|latex)\]|<(?:code|pre|anki-mathjax)\b)|(\\[)\]]|\[\/(?:\$\$?|latex)\]|<\/(?:code|pre|anki-mathjax)>)|\\\\|::|[{}]|[^{}:\\[<]+|[\s\S]/gy;
/** Deeper marks stay text, so that no nesting can exhaust the stack. */
const MAX_NESTING = 20;

/** `}}` and `::` inside math or code belong to it. If that leaves a deletion open, the first `}}` closes it, as in Anki. */
export function parseClozes(html: string): Part[] {
  const careful = parse(html, true);
  return careful.isClosed ? careful.parts : parse(html, false).parts;
}

function parse(html: string, mindsSpans: boolean): { parts: Part[]; isClosed: boolean } {
  const top: Part[] = [];
  const open: OpenBlank[] = [];
  const token = new RegExp(TOKEN);
  let spans = 0;
  for (let match = token.exec(html); match; match = token.exec(html)) {
    const [text, opener, spanStart, spanEnd] = match;
    const blank = open.at(-1);
    if (mindsSpans && spanStart) spans++;
    if (spanEnd && spans > 0) spans--;
    const isOwn = blank !== undefined && spans <= blank.spans && blank.braces === 0;
    if (opener && open.length < MAX_NESTING) open.push({ mark: text, parts: [], spans, braces: 0, hintAt: null });
    else if (isOwn && html.startsWith('}}', match.index)) {
      token.lastIndex++;
      open.pop();
      (open.at(-1)?.parts ?? top).push(closed(blank));
    } else {
      if (isOwn && text === '::') blank.hintAt ??= blank.parts.length;
      if (blank && mindsSpans && text === '{') blank.braces++;
      if (blank && text === '}' && blank.braces > 0) blank.braces--;
      (blank?.parts ?? top).push(text);
    }
  }
  return { parts: top.concat(open.flatMap(({ mark, parts }) => [mark, ...parts])), isClosed: open.length === 0 };
}

function closed({ mark, parts, hintAt }: OpenBlank): Blank {
  const numbers = (mark.match(/\d+/g) ?? []).map(Number);
  const hint = hintAt === null ? [] : parts.slice(hintAt + 1);
  return {
    numbers,
    parts: [...parts.slice(0, hintAt ?? parts.length), ...hint.filter((part) => typeof part !== 'string')],
    hint: hint.filter((part) => typeof part === 'string').join(''),
  };
}
