import { hasEmphasis } from './emphasis.ts';
import type { Shelf } from './shelf.ts';

const MAY_BE_MARKUP = /[\\*_`~$<&[%#>]|^[-=]/m;
const BACKSLASH = /\\(?=[!-/:-@[-`{-~\n\uFDD0-\uFDEF])/g;
const OPENER = /<(?=[A-Za-z/!?])|&(?=#?\w{1,32};)|\[(?=[[^]|[^[\]\n]*\][(:])|(?<=%)%/g;
const BLOCK_MARK = /^(?=#{1,6}(?: |$)|>|-+$|=+$|(?:_ ?){3,}$|(?:\* ?){3,}$|~~~)/gm;
/** With a space on both sides, or `_` inside a word, a mark opens and closes nothing. */
const ACTIVE_STAR = /(?<=\S)\*|\*(?=\S)/g;
const ACTIVE_TILDE = /(?<=\S)~|~(?=\S)/g;
const UNDERSCORES = /_+/g;
const OPENING_UNDERSCORE = /(?<![\p{L}\p{N}_])_+[^\s_]/u;
const CLOSING_UNDERSCORE = /[^\s_]_+(?![\p{L}\p{N}_])/u;

/** Escapes only what Markdown would misread: typed answers are compared with this text, and people edit it. */
export function escapeText(text: string, shelf: Shelf): string {
  if (!MAY_BE_MARKUP.test(text)) return text;
  let escaped = text.replace(BACKSLASH, '\\\\').replace(OPENER, '\\$&');
  const escapePairs = (mark: RegExp, hasPartner: boolean): void => {
    if ((escaped.match(mark)?.length ?? 0) > (hasPartner ? 0 : 1)) escaped = escaped.replace(mark, '\\$&');
  };
  escapePairs(/\$/g, shelf.holds('$'));
  escapePairs(/`/g, shelf.holds('`'));
  escapePairs(ACTIVE_STAR, hasEmphasis(text, 'bold') || hasEmphasis(text, 'italic'));
  if (hasEmphasis(text, 'struck') || /~[^\s~][^~]*(?<=\S)~/.test(text)) escapePairs(ACTIVE_TILDE, true);
  if (OPENING_UNDERSCORE.test(text) && CLOSING_UNDERSCORE.test(text)) {
    escaped = escaped.replace(UNDERSCORES, (run) => '\\_'.repeat(run.length));
  }
  return escaped.replace(BLOCK_MARK, '\\');
}
