import { maskOfText } from './mask-of-text.ts';

export const QUOTE_MARGIN = /\n[ \t>]*/g;
const ENVIRONMENTS = '(?:align|alignat|aligned|equation|eqnarray|gather|multline|cases|array|[bpvBV]?matrix)\\*?';
/** `\(…\)`, `\[…\]` and environments. A match never spans a second opening mark, so an unclosed mark costs no second pass. */
const LATEX = String.raw`\\\\|\\\(((?:[^\\]|\\[^()])+)\\\)|\\\[((?:[^\\]|\\[^[\]])+)\\\]|\\begin\{(${ENVIRONMENTS})\}(?:(?!\\begin\{\3\})[^])*?\\end\{\3\}`;

export interface Formula {
  kind: 'math';
  source: string;
  tex: string;
  display: boolean;
}

/** LaTeX's own marks for math. They are only shown as math: to the card reader they stay plain text. */
export function replaceLatex(text: string, standIn: (formula: Formula) => string): string {
  if (!/\\[([]|\\begin\{/.test(text)) return text;
  const mask = maskOfText(text);
  const marks = new RegExp(LATEX, 'g');
  let replaced = '';
  let at = 0;
  for (let match = marks.exec(mask); match; match = marks.exec(mask)) {
    const { 0: whole, 1: inline, 3: environment, index } = match;
    if (whole === '\\\\') continue;
    const end = index + whole.length;
    const isQuoted = /^[ \t]*>/.test(text.slice(text.lastIndexOf('\n', index) + 1, index));
    const source = isQuoted ? text.slice(index, end).replace(QUOTE_MARGIN, '\n') : text.slice(index, end);
    const tex = environment === undefined ? source.slice(2, -2) : source;
    const around = `${text.slice(Math.max(0, index - 2), index)}${source.slice(0, 20)}${text.slice(end, end + 3)}`;
    // Where formulas stand between dollars, this is the first of (i), (ii) and (iii).
    const isNumeral = tex === 'i' && text.includes('$');
    const isMath =
      inline === undefined ? isDisplayFormula(tex) : !isWords(tex) && !isNumeral && !PROSE_AROUND.test(around);
    if (environment === undefined && (!isMath || /\n\s*\n/.test(tex))) {
      // Brackets can hold a formula in parentheses.
      marks.lastIndex = index + 2;
      continue;
    }
    replaced += text.slice(at, index) + standIn({ kind: 'math', source, tex, display: inline === undefined });
    at = end;
  }
  return replaced + text.slice(at);
}

/** For plain text: formulas stand between dollars, and escaped parentheses and brackets lose their backslashes. */
export function withPlainBrackets(markdown: string): string {
  const text = replaceLatex(markdown, ({ source, tex, display }) => {
    if (source === tex) return source;
    return display ? `$$${tex}$$` : `$${tex.trim().replaceAll('\n', ' ')}$`;
  });
  if (!/\\[()[\]]/.test(text)) return text;
  const mask = maskOfText(text);
  return text.replace(/\\([\\()[\]])/g, (all, sign: string, at: number) =>
    sign === '\\' || mask[at] === '\0' ? all : sign,
  );
}

/** A plural, as in "cell\(s\)", and a journal's issue, as in "12 \(6\): 401". */
const PROSE_AROUND = /^[a-z]{2}\\\(e?s\\\)|\\\(\d+\\\): ?\d/i;
/** Dollar math, code, a link, a closing tag or emphasis: TeX holds none of these. */
const MARKDOWN =
  /(?<!\\)[$`]|[a-z]{2}\]\(|\]\([^\s()]*(?:\.md|:\/\/|%20)|\[\[[a-z]{2}[^[\],]*\]\]|<\/[a-z]+>|(?<![^\s(,])(_{1,2}|\*{1,2})[^\s_*{][^_*]*(?<![\s^])\1(?![\w{\\])/i;
const TEX = /\\[a-zA-Z,;{|]|[_^]\{|^\s[\s\S]*\S\s+$/;
const OPERATOR = /(?<!\\)[=+^_<>]/;
const FUNCTIONS = /\b(?:(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|exp|lim|max|min|mod|det|dim|gcd|lcm|ker|deg|sqrt)\b/g;
const CALL = /[a-z]+\([^()]*\)/gi;
/** A year, a date, a range, a percentage, an abbreviation, a measure, an ordinal, or a gap by itself. */
const NOT_TEX =
  /^(?:1[5-9]|20)\d\d(?:s|(?:-\d\d){2}|-\d{4})?$|[–—"“”#]|\d ?%|[a-z]\.(?![\d.])|^[\d.,]+ [a-z]{2}$|\d(?:st|nd|rd|th)\b|^\[\.\.\.\]$|^(?:i{2,3}|iv|vi{1,3}|or|no)$/i;
/** Latin letters with accents, and the scripts after Greek that sentences are written in. */
const OTHER_LETTERS = /[à-öø-ɏ\u0400-\u1fff\u3040-\ud7af]|[ά-ώ]{4}/;

/** Characters. The search for words takes quadratic time in a run of letters. */
const LONGEST_JUDGED = 500;

/** Markdown escapes a parenthesis just as LaTeX opens a formula, so only what stands inside tells the two apart. */
function isWords(inside: string): boolean {
  if (MARKDOWN.test(inside.replace(/\\text\w*\{[^{}]*\}/g, '\\text'))) return true;
  if (TEX.test(inside)) return false;
  if (NOT_TEX.test(inside) || OTHER_LETTERS.test(inside)) return true;
  const rest = inside.slice(0, LONGEST_JUDGED).replace(CALL, '0').replace(FUNCTIONS, '0');
  // "speed = distance / time" is a formula, and "where n = 3" is not.
  const words = OPERATOR.test(rest)
    ? rest.match(/(?<![\w^])[a-z]{3,}(?=,? +[a-z\d])|(?<=[a-z\d] )[a-z]{3,}|\b(?:if|is|or|as|at|in)(?= [a-z\d])/gi)
    : rest.match(/[a-z]{3,}|\b(?:if|is|or|as|at|in|of|to)(?= [a-z\d])/gi);
  return words?.some((word) => !isProduct(word)) ?? false;
}

/** Letters that are variables side by side: `mgh`, `nRT`, or neighbours in the alphabet such as `ABC`. */
function isProduct(letters: string): boolean {
  if (letters.length < 3 || letters.length > 4) return false;
  if (/^[^aeiouyA-Z]+$|^[a-z][A-Z]{2}$/.test(letters)) return true;
  const codes = Array.from(letters, (letter) => letter.charCodeAt(0));
  return codes.slice(1).every((code, at) => [1, 2].includes(code - (codes[at] ?? 0)));
}

/** `\[1\]`, `\[x\]` and `\[sic\]` are Markdown's escaped brackets. */
function isDisplayFormula(inside: string): boolean {
  return /^\s+\S|\\[a-zA-Z]|(?<!\\)[=+^_<>{]|^[a-zA-Z]'?\(/.test(inside) && !isWords(inside);
}
