import katex from 'katex';

/** In ems: the most that `\rule` or `\kern` may ask for. */
const LARGEST_SIZE = 20;

const NEEDS_DISPLAY = /\\begin\{(?:align|alignat|equation|eqnarray|gather|multline)\*?\}/;

/** The formula's markup, or what is wrong with it. MathML alone needs neither styles nor fonts. */
export function typesetTex(
  { tex, display }: { tex: string; display: boolean },
  output: 'htmlAndMathml' | 'mathml',
): { html: string } | { problem: string } {
  try {
    const html = katex.renderToString(withKnownEnvironments(tex), {
      output,
      displayMode: display || NEEDS_DISPLAY.test(tex),
      strict: 'ignore',
      maxSize: LARGEST_SIZE,
      macros: { '\\label': '\\@firstoftwo{}', '\\mbox': '\\text' },
    });
    return { html };
  } catch (error) {
    return { problem: error instanceof katex.ParseError ? error.rawMessage : 'This formula cannot be typeset' };
  }
}

/** Replaces two environments that KaTeX lacks, and that course notes often use. */
function withKnownEnvironments(tex: string): string {
  return tex
    .replace(/\\begin\{eqnarray\*?\}/g, '\\begin{darray}{rcl}')
    .replace(/\\end\{eqnarray\*?\}/g, '\\end{darray}')
    .replace(/\{multline\*?\}/g, '{gather*}');
}
