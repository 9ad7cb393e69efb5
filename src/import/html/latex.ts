import { escapeHtml } from '../../markdown/escape-html.ts';

/** Returns what stands for a formula in the HTML. */
type MathWriter = (tex: string, isDisplay: boolean) => string;

const MATH = new RegExp(
  [
    String.raw`\\\\(?:\[[\d.]+\w+\])?|\\\$`,
    String.raw`\$\$(?<double>(?:\\.|[^\\$])+)\$\$`,
    String.raw`\$(?<single>(?:\\.|[^\\$])+)\$`,
    String.raw`\\\[(?<bracket>(?:\\[^[\]]|[^\\])+)\\\]`,
    String.raw`\\\((?<round>(?:\\[^()]|[^\\])+)\\\)`,
    String.raw`\\begin\{(?<name>(?:displaymath|math|equation|align|flalign|eqnarray|gather|multline)\*?)\}(?<body>(?:(?!\\begin\{\k<name>\}).)*?)\\end\{\k<name>\}`,
    String.raw`\\verb(?<mark>[^a-z\s])(?<verb>.{0,500}?)\k<mark>`,
    String.raw`\\begin\{(?<listing>verbatim|lstlisting|tikzpicture|tikzcd)\}(?<code>(?:(?!\\begin\{\k<listing>\}).)*?)\\end\{\k<listing>\}`,
  ].join('|'),
  'gs',
);
const TOKEN =
  /\uFDD3(\d+)\uFDD4|\\(begin|end)\{([a-z]+)\*?\}|\\item\b\s*(?:\[([^[\]]*)\])?|\\(["'`^~]|[cv](?=\{))(?:\{\\?(\p{L})\}|(\p{L}))|\\([a-zA-Z]+)\*?(?:\{\}|\s*(\{)?)|\\(.)|---?|``|''|[{}~&]|[^\\{}~&`'\uFDD3-]+|./gsu;
/** Commands that only affect layout, with their argument. */
const LAYOUT =
  /\\(?:[vh]space|label|color|textcolor|setlength|usepackage|href)\*?\{[^{}]*\}|(?<=\\begin\{tabular\})\{(?:[^{}]|\{[^{}]*\})*\}|(?<=\\begin\{(?:enumerate|itemize)\})\[[^[\]]*\]/g;
const LOOKS_LIKE_MATH =
  /[=^_]|\\(?:frac|sqrt|sum|int|lim|cdot|times|math[a-z]+|left|alpha|beta|pi|infty|begin\{\w?matrix)/;

const named = (names: string, value: string): [string, string][] => names.split(' ').map((name) => [name, value]);
const TAGS = new Map([
  ...named('textbf bf bfseries section subsection paragraph', 'b'),
  ...named('textit emph textsl it em itshape', 'i'),
  ...named('texttt tt', 'code'),
  ...named('underline uline', 'u'),
  ...named('textsuperscript', 'sup'),
  ...named('textsubscript', 'sub'),
]);
const ENVIRONMENTS = new Map([
  ...named('itemize description compactitem', 'ul'),
  ...named('enumerate compactenum', 'ol'),
]);
const WORDS = new Map([
  ...named('newline par linebreak smallskip medskip bigskip', '<br>'),
  ...named('ldots dots textellipsis', '… '),
  ...named('quad qquad hfill', ' '),
  ...named(
    'noindent indent centering hline rm sf sc normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge',
    '',
  ),
  ...Object.entries({ ss: 'ß', ae: 'æ', oe: 'œ', o: 'ø', S: '§', LaTeX: 'LaTeX', TeX: 'TeX', textbackslash: '\\' }),
]);
const SIGNS = new Map(Object.entries({ '---': '—', '--': '–', '``': '“', "''": '”', '~': ' ', '&': ' · ' }));
const ACCENTS = new Map(
  Object.entries({
    '"': '\u0308',
    "'": '\u0301',
    '`': '\u0300',
    '^': '\u0302',
    '~': '\u0303',
    c: '\u0327',
    v: '\u030C',
  }),
);

/** Anki's `[latex]` holds a piece of a document: prose, whose math has marks of its own. */
export function latexToHtml(tex: string, math: MathWriter): string {
  const kept: string[] = [];
  let prose = '';
  let from = 0;
  for (const { 0: whole, index, groups = {} } of tex.matchAll(MATH)) {
    prose += `${tex.slice(from, index)}\uFDD3${kept.push(htmlOfSpan(whole, groups, math)) - 1}\uFDD4`;
    from = index + whole.length;
  }
  // Some decks change the preamble so that the whole field is a formula.
  const words = tex.replace(/\\text\w*\{[^{}]*\}|\\[a-z]+(?:\{[a-z]+\})?/gi, '').match(/\p{L}{4,}/gu) ?? [];
  const hasMarks = /\$|\\[([]|\\begin\{(?!\w?matrix|cases|array)/.test(tex);
  if (!hasMarks && words.length === 0 && LOOKS_LIKE_MATH.test(tex)) return math(tex, true);
  return htmlOfProse((prose + tex.slice(from)).replace(LAYOUT, ''), kept, math);
}

function htmlOfSpan(whole: string, groups: Record<string, string | undefined>, math: MathWriter): string {
  const { double, single, bracket, round, name = '', body, verb, code } = groups;
  if ((verb ?? code) !== undefined) return `<code>${escapeHtml(verb ?? code ?? '')}</code>`;
  const formula = (double ?? single ?? bracket ?? round ?? body)?.replace(/\\label\{[^{}]*\}|\\nonumber/g, '').trim();
  if (formula === undefined) return whole === '\\$' ? '$' : '<br>';
  const rows = /align|eqnarray/.test(name) ? 'aligned' : /gather|multline/.test(name) ? 'gathered' : null;
  return math(
    rows ? `\\begin{${rows}}${formula}\\end{${rows}}` : formula,
    (single ?? round) === undefined && name !== 'math',
  );
}

function htmlOfProse(prose: string, kept: readonly string[], math: MathWriter): string {
  /** For each open brace, the tags that end with it. */
  const closers = [''];
  let html = '';
  for (const [
    whole,
    span,
    edge,
    environment = '',
    label,
    accent = '',
    braced,
    bare,
    command,
    brace,
    escaped,
  ] of prose.matchAll(TOKEN)) {
    if (span !== undefined) html += kept[Number(span)];
    else if (edge !== undefined) html += `<${edge === 'end' ? '/' : ''}${ENVIRONMENTS.get(environment) ?? 'div'}>`;
    else if (/^\\item\b/.test(whole)) html += `<li>${label ? `<b>${htmlOfProse(label, kept, math)}</b> ` : ''}`;
    else if (accent !== '') html += `${braced ?? bare}${ACCENTS.get(accent)}`.normalize();
    else if (command !== undefined) {
      const tag = TAGS.get(command);
      if (brace) closers.push('');
      if (tag) closers.push(`</${tag}>${closers.pop()}`);
      // An unknown command is usually a symbol if it has no argument (`\alpha`), and a style if it has one
      // (`\textsc{x}`).
      html += tag ? `<${tag}>` : (WORDS.get(command) ?? (brace ? '' : `${math(`\\${command}`, false)} `));
    } else if (escaped !== undefined)
      html += /[,;: ]/.test(escaped) ? ' ' : /[-/!@]/.test(escaped) ? '' : escapeHtml(escaped);
    else if (whole === '{') closers.push('');
    else if (whole === '}') html += closers.pop() ?? '';
    else html += SIGNS.get(whole) ?? escapeHtml(whole);
  }
  return html + closers.reverse().join('');
}
