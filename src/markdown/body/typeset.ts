import katex, { type KatexOptions } from 'katex';
import 'katex/contrib/mhchem';
import { definitionsIn, splitDefinitions } from './macros.ts';

/** In ems: the most that `\rule` or `\kern` may ask for. */
const LARGEST_SIZE = 20;

const NEEDS_DISPLAY = /\\begin\{(?:align|alignat|equation|eqnarray|gather|multline)\*?\}/;

export type Macros = NonNullable<KatexOptions['macros']>;

const BUILT_IN: Macros = { '\\label': '\\@firstoftwo{}', '\\mbox': '\\text', '\\require': '\\@firstoftwo{}' };

/** `inherited`, and the macros that the text's formulas define. */
export function macrosOf(markdown: string, inherited: Macros = BUILT_IN): Macros {
  return withDefinitions(inherited, definitionsIn(markdown));
}

/** A copy, since KaTeX writes each global definition into the macros that it is given. */
function withDefinitions(inherited: Macros, definitions: readonly string[]): Macros {
  const macros = { ...inherited };
  // A faulty definition spoils only the formulas that use it.
  for (const definition of definitions)
    katex.renderToString(definition, { macros, strict: 'ignore', throwOnError: false });
  return macros;
}

/** The formula's markup, or what is wrong with it. MathML alone needs neither styles nor fonts. */
export function typesetTex(
  { tex, display }: { tex: string; display: boolean },
  output: 'htmlAndMathml' | 'mathml',
  macros: Macros,
): { html: string } | { problem: string } {
  const { definitions, rest } = splitDefinitions(tex);
  if (definitions.length > 0 && rest.trim() === '') return { html: '' };
  try {
    const html = katex.renderToString(withKnownEnvironments(rest), {
      output,
      displayMode: display || NEEDS_DISPLAY.test(tex),
      strict: 'ignore',
      maxSize: LARGEST_SIZE,
      macros: withDefinitions(macros, definitions),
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
