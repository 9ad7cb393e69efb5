import type { ElementContent } from 'hast';
import katex from 'katex';
import { element, text } from './element.ts';

/** In ems: the most that `\rule` or `\kern` may ask for. */
const LARGEST_SIZE = 20;

/**
 * KaTeX's HTML with its own fonts looks the same on every system, and its hidden MathML serves screen readers. It
 * places glyphs by style attributes, which the content security policy therefore allows; a note's own never get here.
 */
export function typeset({ tex, display, source }: { tex: string; display: boolean; source: string }): ElementContent {
  try {
    const value = katex.renderToString(tex, { displayMode: display, strict: 'ignore', maxSize: LARGEST_SIZE });
    return { type: 'raw', value };
  } catch (error) {
    const title = error instanceof katex.ParseError ? error.rawMessage : 'This formula cannot be typeset';
    return element('code', { className: ['bad-math'], title }, [text(source)]);
  }
}
