import type { Card } from '../../core/model/card.ts';
import type { Problem } from '../../core/model/finding.ts';
import { hasLoneReturn } from '../lines.ts';
import type { Stretch } from '../scan/scanner.ts';
import { maskOf } from '../scan/spans.ts';
import { type CardSyntax, DEFAULT_CARD_SYNTAX } from './syntax.ts';
import { packedCards } from './warnings.ts';

export interface CardTally {
  count: number;
  problems: Problem[];
  /** The cards whose front has several lines, as that of a choice does. */
  long: Card[];
}

/** What can hide text or join lines: comments, `$$` and Anki's clozes. */
const NOT_PLAIN = ['<!--', '%%', '$$', '{{'];
const MAY_MASK = ['`', '$', '<'];
const BEYOND_LATIN = /[\u0300-\uffff]/;
/** A line that begins so has no margin, and opens no block. */
const PLAIN_START = /[A-Za-z$("'\xC0-\u167F\u3001-\uFEFE]/y;
const ONLY_TAGS = /^#[a-z][\w/-]*(?: #[a-z][\w/-]*)*$/i;
const SOLE_DELETION = /^[^=;\\]*==[^\s=;\\][^=;\\]*==[^=;\\[]*$/;

/**
 * Counts cards without building them, where all are of the plainest kinds and none is broken or may be repeated:
 * `a::b`, `a:::b`, a line with one `==cloze==`, and a one-line question over `?`. Null for anything else.
 */
export function plainTally(text: string, stretch: Stretch, syntax: CardSyntax): CardTally | null {
  const source = text.slice(stretch.start, stretch.end);
  if (!hasDefaultMarks(syntax) || NOT_PLAIN.some((mark) => source.includes(mark)) || hasLoneReturn(source)) return null;
  if (source.includes('^') && source.includes(' ^')) return null;
  const mayMask = MAY_MASK.some((mark) => source.includes(mark));
  const tally: CardTally = { count: 0, problems: [], long: [] };
  const fronts: string[] = [];
  /** What the lines since the last blank one have been so far. */
  let run: 'none' | 'tags' | 'inline' | 'cloze' | 'question' | 'separator' | 'answer' = 'none';
  let touching = 0;
  for (let at = 0, line = stretch.line; at < source.length || run !== 'none'; line += 1) {
    const feed = source.indexOf('\n', at);
    const end = feed < 0 ? source.length : feed;
    const row = source.slice(at, source[end - 1] === '\r' ? end - 1 : end);
    PLAIN_START.lastIndex = at;
    at = end + 1;
    if (row === '') {
      if (run === 'question' || run === 'separator') return null;
      if (touching > 1) tally.problems.push(packedCards(line - touching, touching));
      run = 'none';
      touching = 0;
      continue;
    }
    if (run === 'question' && row === '?') {
      run = 'separator';
      continue;
    }
    if (!PLAIN_START.test(source)) {
      if (run !== 'none' || !ONLY_TAGS.test(row)) return null;
      run = 'tags';
      continue;
    }
    const mask = mayMask ? maskOf(row) : row;
    const split = mask.indexOf('::');
    if (split >= 0) {
      const bothWays = mask[split + 2] === ':';
      const back = row.slice(split + (bothWays ? 3 : 2));
      if ((run !== 'none' && run !== 'inline') || back.includes('::') || back.trim() === '') return null;
      fronts.push(row.slice(0, split).trim());
      tally.count += bothWays ? 2 : 1;
      touching += 1;
      run = 'inline';
    } else if (run === 'separator' || run === 'answer') {
      if (mask.includes('==')) return null;
      run = 'answer';
    } else {
      const isCloze = mask.includes('==');
      if (run !== 'none' || (isCloze && !SOLE_DELETION.test(mask))) return null;
      fronts.push(row.trim());
      tally.count += 1;
      run = isCloze ? 'cloze' : 'question';
    }
  }
  const compared = BEYOND_LATIN.test(source) ? fronts.map((front) => front.normalize()) : fronts;
  return hasRepeat(compared) ? null : tally;
}

/** Hashing a few long strings costs more than comparing each with each. */
function hasRepeat(fronts: readonly string[]): boolean {
  if (fronts.length > 16) return new Set(fronts).size < fronts.length;
  return fronts.some((front, index) => fronts.includes(front, index + 1));
}

function hasDefaultMarks(syntax: CardSyntax): boolean {
  const usual = DEFAULT_CARD_SYNTAX;
  return (
    syntax.inline === usual.inline &&
    syntax.inlineBothWays === usual.inlineBothWays &&
    syntax.multiline === usual.multiline &&
    syntax.multilineBothWays === usual.multilineBothWays &&
    syntax.endMarker === usual.endMarker &&
    syntax.clozes.length === 1 &&
    syntax.clozes[0]?.source === usual.clozes[0]?.source
  );
}
