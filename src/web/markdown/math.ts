import type { ElementContent } from 'hast';
import { type Macros, typesetTex } from '../../actions/look/markup.ts';
import { element, text } from './element.ts';

export type Typeset = (formula: Parameters<typeof typeset>[0]) => ElementContent;

/**
 * KaTeX's HTML with its own fonts looks the same on every system, and its hidden MathML serves screen readers. It
 * places glyphs by style attributes, which the content security policy therefore allows; a note's own never get here.
 */
export function typeset(formula: { tex: string; display: boolean; source: string }, macros: Macros): ElementContent {
  const set = typesetTex(formula, 'htmlAndMathml', macros);
  if ('html' in set) return { type: 'raw', value: set.html };
  return element('code', { className: ['bad-math'], title: set.problem }, [text(formula.source)]);
}
