import type { Problem } from '../../core/model/finding.ts';
import type { Group } from './groups.ts';
import { isTableRule } from './passages.ts';
import type { Row } from './row.ts';
import { brokenCard } from './warnings.ts';

type BlockName = 'table' | 'code block' | 'formula' | 'list' | 'paragraph';

const HEADING = /^ {0,3}#{1,6}(?: |$)/;
const RULE = /^\s*(?:[-*_] *){3,}$/;
/** The beginnings of blocks that people put between cards on purpose. */
const APART = [
  HEADING,
  RULE,
  /^#[^\s#]+(?: +#[^\s#]+)*$/, // tags
  /^\s*> *\[!/, // a callout
  /^\[[^\]]+\]:/, // a footnote, or the address of a link
  /^(\*\*|__)[^*_]+\1:?$/, // a title in bold
  /^(?:[^\p{L}![]*\[\[[^\]]+\]\])+[^\p{L}[]*$/u, // links to other notes
  /^[*_]*(?:sources?|see also|related|references?|tags|todo|up|next|previous|back to|来源|参见)[*_]*(?:[:：]| \[)/i,
  /^\s*(?:<\/?(?:br|hr|div|details)\b[^>]*>|&nbsp;)\s*$/i,
  /^\s*(?:```|~~~)(?:dataview|dataviewjs|query|tasks|base)\b/,
];
const ENDS_IN_COLON = /[:：][*_]*\s*$/;

/**
 * A warning if the text between two blank lines seems to be part of the card above or below it. `above` is the
 * card directly above it, if any, and `below` is whatever comes next.
 */
export function cutOff(rows: readonly Row[], above: Group | undefined, below: Group | undefined): Problem | null {
  const [first] = rows;
  if (!first || (!above && !below) || APART.some((pattern) => pattern.test(first.text.trimEnd()))) return null;
  // Text above a separator is a question that a blank line cut off, which has a warning of its own.
  if (below?.rows[0]?.kind === 'separator') return null;
  const name = nameOf(rows);
  // A quote under a cloze is its extra, and import writes an extra that cannot be a quote as code.
  if (above?.form === 'cloze' && (first.text.startsWith('>') || name === 'code block')) return null;
  const warn = (card: Group, way: string): Problem =>
    brokenCard(
      first.line,
      `a blank line cuts this ${name} off from the card on line ${card.rows[0]?.line}, so it is never shown; expected ${way}`,
    );
  const joined = 'no blank line within a card, or a heading or "---" above text that is part of none';
  const introducesCards =
    below !== undefined && below.form !== 'text' && rows.length === 1 && ENDS_IN_COLON.test(first.text);
  if (above && continues(above, name, introducesCards)) {
    return warn(above, above.form === 'inline' ? 'a card of several lines, with no blank line in it' : joined);
  }
  if (below?.form !== 'multiline' || rows.some(({ text }) => HEADING.test(text))) return null;
  const question = below.rows.slice(
    0,
    below.rows.findIndex(({ kind }) => kind === 'separator'),
  );
  const isFigure = (block: BlockName): boolean => block !== 'paragraph' && block !== 'list';
  // Text belongs to the card below if the text is a figure, or if that card's front is only a figure or options.
  const leads = isFigure(name) || isFigure(nameOf(question)) || /^\s*A[.)] /.test(question[0]?.text ?? '');
  return leads ? warn(below, 'no blank line within a card, or "---" under text that is part of none') : null;
}

/**
 * Whether the text below continues this card. Any text can continue an answer of several lines. Other cards are
 * complete unless they end in a colon, or are a cloze above a table.
 */
function continues({ form, rows }: Group, name: BlockName, introducesCards: boolean): boolean {
  const last = rows.at(-1)?.text ?? '';
  if (HEADING.test(last) || RULE.test(last)) return false;
  if (ENDS_IN_COLON.test(last)) return true;
  return form === 'multiline' ? !introducesCards : form === 'cloze' && name === 'table';
}

function nameOf(rows: readonly Row[]): BlockName {
  const text = rows[0]?.text ?? '';
  if (isTableRule(rows[1]?.text ?? '') || text.startsWith('|')) return 'table';
  if (/^\s*(?:```|~~~)/.test(text)) return 'code block';
  if (/^\s*\$\$/.test(text)) return 'formula';
  return /^\s*(?:[-+*]|\d+[.)])\s/.test(text) ? 'list' : 'paragraph';
}
