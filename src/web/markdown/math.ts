import type { ElementContent } from 'hast';
import katex from 'katex';
import { element, text } from './element.ts';

/** In ems: the most that `\rule` or `\kern` may ask for. */
const LARGEST_SIZE = 20;

const NEEDS_DISPLAY = /\\begin\{(?:align|alignat|equation|eqnarray|gather|multline)\*?\}/;

/**
 * KaTeX's HTML with its own fonts looks the same on every system, and its hidden MathML serves screen readers. It
 * places glyphs by style attributes, which the content security policy therefore allows; a note's own never get here.
 */
export function typeset({ tex, display, source }: { tex: string; display: boolean; source: string }): ElementContent {
  try {
    const value = katex.renderToString(withKnownEnvironments(tex), {
      displayMode: display || NEEDS_DISPLAY.test(tex),
      strict: 'ignore',
      maxSize: LARGEST_SIZE,
      macros: { '\\label': '\\@firstoftwo{}', '\\mbox': '\\text' },
    });
    return { type: 'raw', value };
  } catch (error) {
    const title = error instanceof katex.ParseError ? error.rawMessage : 'This formula cannot be typeset';
    return element('code', { className: ['bad-math'], title }, [text(source)]);
  }
}

/** KaTeX lacks these two, which course notes often use. */
function withKnownEnvironments(tex: string): string {
  return tex
    .replace(/\\begin\{eqnarray\*?\}/g, '\\begin{darray}{rcl}')
    .replace(/\\end\{eqnarray\*?\}/g, '\\end{darray}')
    .replace(/\{multline\*?\}/g, '{gather*}');
}
