import type { ElementContent } from 'hast';
import { typesetTex } from '../../actions/look/markup.ts';
import { element, text } from './element.ts';

/**
 * KaTeX's HTML with its own fonts looks the same on every system, and its hidden MathML serves screen readers. It
 * places glyphs by style attributes, which the content security policy therefore allows; a note's own never get here.
 */
export function typeset(formula: { tex: string; display: boolean; source: string }): ElementContent {
  const set = typesetTex(formula, 'htmlAndMathml');
  if ('html' in set) return { type: 'raw', value: set.html };
  return element('code', { className: ['bad-math'], title: set.problem }, [text(formula.source)]);
}
