import { asTyped } from '../markdown/cards/escapes.ts';

/**
 * The columns that keep the Markdown of Front and Back where it differs from the typed words. The words alone do not
 * tell a list from `- 5`.
 */
export const MARKDOWN_COLUMNS = ['Front in Markdown', 'Back in Markdown'];

/** Without its escape, the rest of such a gap would be read as a hint. */
const COLONS_IN_GAP = /\{\{c\d+::(?:(?!\}\}).)*:\\:/s;

/** A side as the learner typed it, for a spreadsheet's cell. */
export function typedCell(markdown: string): string {
  return COLONS_IN_GAP.test(markdown) ? markdown : asTyped(markdown);
}
