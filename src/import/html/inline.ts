import { GAP, type Placeholders } from './placeholders.ts';

/** Until the text is escaped, code points that no text uses stand for the marks. */
const STYLES = {
  bold: { open: '\uFDD3', close: '\uFDD4', mark: '**' },
  italic: { open: '\uFDD5', close: '\uFDD6', mark: '*' },
  struck: { open: '\uFDD7', close: '\uFDD8', mark: '~~' },
};
type Style = keyof typeof STYLES;

const ANY = /[\uFDD3-\uFDD8]/;
const TOUCHING = /\uFDD4\uFDD3|\uFDD6\uFDD5|\uFDD8\uFDD7/g;
const EMPTY = /\uFDD3\uFDD4|\uFDD5\uFDD6|\uFDD7\uFDD8/g;
/** Markdown ignores an emphasis mark with punctuation inside it and a letter outside, as in `**Note:**text`. */
const INSIDE = String.raw`(?:[\p{P}\p{S} ]|\uFDD0\d+\uFDD1)`;
const BAD_OPENING = new RegExp(String.raw`(?<=[\p{L}\p{N}])([\uFDD3\uFDD5\uFDD7]+)(${INSIDE}+)`, 'gu');
const BAD_CLOSING = new RegExp(String.raw`(${INSIDE}{1,20})([\uFDD4\uFDD6\uFDD8]+)(?=[\p{L}\p{N}])`, 'gu');

/** Markdown's emphasis ends with its line, and takes in no block and no space at its ends. */
export function emphasised(text: string, style: Style): string {
  const { open, close } = STYLES[style];
  return text.replace(/\S(?:.*\S)?/g, (line) =>
    line.endsWith(GAP) ? line : open + line.replaceAll(open, '').replaceAll(close, '') + close,
  );
}

function hasEmphasis(text: string, style: Style): boolean {
  return text.includes(STYLES[style].open);
}

export function withEmphasisMarks(text: string, placeholders: Placeholders): string {
  if (!ANY.test(text)) return text;
  const joined = text.replace(TOUCHING, '').replace(TOUCHING, '');
  const nested = joined.includes('\uFDD0') ? joined.replace(/.+/g, (line) => withinTags(line, placeholders)) : joined;
  const placed = nested.replace(BAD_OPENING, '$2$1').replace(BAD_CLOSING, '$2$1').replace(EMPTY, '');
  return Object.values(STYLES).reduce(
    (marked, { open, close, mark }) => marked.replaceAll(open, mark).replaceAll(close, mark),
    placed,
  );
}

const TOKEN = /\uFDD0\d+\uFDD1/g;
const TAG = /^<\/?(?:ruby|rt|u|mark|font|sub|sup)\b[^<>]*>$/;
const MARK_OR_TOKEN = /[\uFDD3-\uFDD8]|\uFDD0\d+\uFDD1/g;
const LOOSE_SPACE = /([\uFDD3\uFDD5\uFDD7]+)( +)|( +)([\uFDD4\uFDD6\uFDD8]+)/g;

/**
 * Japanese has no space after a bold word. Moving the mark past the word's tags would make the two overlap, so in such
 * a line emphasis ends before each tag and starts again after it.
 */
function withinTags(line: string, placeholders: Placeholders): string {
  const isTag = (token: string): boolean => TAG.test(placeholders.restore(token));
  const moved = [...(line.match(BAD_OPENING) ?? []), ...(line.match(BAD_CLOSING) ?? [])].join('');
  if (!moved.match(TOKEN)?.some(isTag)) return line;
  const active: (typeof STYLES)[Style][] = [];
  const parted = line.replace(MARK_OR_TOKEN, (found) => {
    const opened = Object.values(STYLES).find(({ open }) => open === found);
    if (opened) active.push(opened);
    else if (found.length === 1) active.pop();
    return isTag(found) ? active.reduce((inner, { open, close }) => close + inner + open, found) : found;
  });
  return Object.keys(STYLES).reduce((text) => text.replace(EMPTY, '').replace(LOOSE_SPACE, '$2$1$4$3'), parted);
}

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
export function escapeText(text: string, placeholders: Placeholders): string {
  if (!MAY_BE_MARKUP.test(text)) return text;
  let escaped = text.replace(BACKSLASH, '\\\\').replace(OPENER, '\\$&');
  const escapePairs = (mark: RegExp, hasPartner: boolean): void => {
    if ((escaped.match(mark)?.length ?? 0) > (hasPartner ? 0 : 1)) escaped = escaped.replace(mark, '\\$&');
  };
  escapePairs(/\$/g, placeholders.holds('$'));
  escapePairs(/`/g, placeholders.holds('`'));
  escapePairs(ACTIVE_STAR, hasEmphasis(text, 'bold') || hasEmphasis(text, 'italic'));
  if (hasEmphasis(text, 'struck') || /~[^\s~][^~]*(?<=\S)~/.test(text)) escapePairs(ACTIVE_TILDE, true);
  if (OPENING_UNDERSCORE.test(text) && CLOSING_UNDERSCORE.test(text)) {
    escaped = escaped.replace(UNDERSCORES, (run) => '\\_'.repeat(run.length));
  }
  return escaped.replace(BLOCK_MARK, '\\');
}
