import { runEnd } from '../markdown/scan/finder.ts';
import { spansOf } from '../markdown/scan/spans.ts';

const MAY_BE_SYNTAX = /[\\`$[\]<|*_~#%=\r\n]/;
const LINE_BREAKS = /[\r\n]+/g;

/** An escape, which stays, or a character that could open something. */
const ESCAPE_OR_MARK = /\\[!-/:-@[-`{-~]|[\\`$[\]<|*~]|(?<![\p{L}\p{N}])[_#]|_(?![\p{L}\p{N}])|(?<=%)%|(?<==)=/gu;

/** Commands that draw the same as a character that Markdown would take for its own. */
const TEX: Readonly<Record<string, string>> = {
  '\\|': '\\Vert ',
  '|': '\\vert ',
  '<': '\\lt ',
  '*': '\\ast ',
  '[': '\\lbrack ',
  ']': '\\rbrack ',
};

/**
 * A title or a term, made safe for a link, bold text or a table cell. Code spans, formulas and escapes keep their
 * meaning; the rest shows as typed, so that `Vec<T>`, `A*` and `__init__` lose nothing.
 */
export function inlineText(text: string): string {
  if (!MAY_BE_SYNTAX.test(text)) return text.trim();
  const line = text.replace(LINE_BREAKS, ' ').trim();
  let safe = '';
  let at = 0;
  for (const { kind, start, end } of spansOf(line)) {
    if (kind !== 'literal' || line[start] === '<') continue;
    safe += safeWords(line.slice(at, start)) + safeSpan(line.slice(start, end));
    at = end;
  }
  return safe + safeWords(line.slice(at));
}

/** Text with no Markdown in it, such as a path or a message: every character shows. */
export function literalText(text: string): string {
  return text.replace(LINE_BREAKS, ' ').replace(/[\\`$[\]<|*~#%=&]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

function safeWords(words: string): string {
  return words.replace(ESCAPE_OR_MARK, (found) => (found.length === 1 ? `\\${found}` : found));
}

function safeSpan(span: string): string {
  const mark = runEnd(span, 0);
  const inside = span.slice(mark, -mark).trim();
  if (span[0] === '$') return inside === '' || /[`$]/.test(inside) ? literalText(span) : `$${safeFormula(inside)}$`;
  // Renderers disagree about a pipe in code in a table, so such code is shown as text.
  return inside.includes('|') ? literalText(inside) : span;
}

/** GitHub finds cells, links and emphasis before it finds formulas, and a backslash would change the formula. */
function safeFormula(formula: string): string {
  const keepBrackets = bracketsPair(formula);
  const safe = formula.replace(/\\.|[|<*[\]]/g, (found) =>
    keepBrackets && (found === '[' || found === ']') ? found : (TEX[found] ?? found),
  );
  return safe.replaceAll('](', ']{}(').replaceAll('[[', '[{}[').trimEnd();
}

/** Paired brackets are harmless, and `\sqrt[3]{x}` needs them. */
function bracketsPair(formula: string): boolean {
  let open = 0;
  for (const [found] of formula.matchAll(/\\.|[[\]]/g)) {
    if (found === '[') open += 1;
    if (found === ']') open -= 1;
    if (open < 0) return false;
  }
  return open === 0;
}
