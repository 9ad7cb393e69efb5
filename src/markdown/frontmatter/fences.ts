import type { Problem } from '../../core/model/finding.ts';
import { lineAt, nextLineStart } from '../lines.ts';

/** Offsets in the file. `start` to `end` is the YAML between the fences, with its last line end. */
interface Fences {
  start: number;
  end: number;
  bodyStart: number;
}

const MAX_CHARACTERS = 1_000_000;
const MAX_LINES = 10_000;

const OPENING = /\s*---[ \t]*([A-Za-z]\w*[ \t]*)?(?:\r\n?|\n)/y;
const NEXT_FENCE = /[\r\n](?:---|\.\.\.[ \t]*(?![^\r\n]))/g;
const CLOSING = /(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$)/y;
const PROPERTY = /^[^\s:#>*][^:\r\n]{0,80}:(?:\s|$)/m;
const BLANK_THEN_PROSE = /[ \t]*[\r\n]\s*(?!\s|[\w-]{1,80}:\s)/y;

/** Null when the file has no frontmatter, which includes a note that opens with a horizontal rule. */
export function findFences(text: string): Fences | Problem | null {
  OPENING.lastIndex = 0;
  const opening = OPENING.exec(text);
  if (opening === null) return null;
  const start = OPENING.lastIndex;
  const language = opening[1]?.trim();
  if (language !== undefined && !/^ya?ml$/i.test(language)) {
    return broken(text, start - 2, `the frontmatter is marked as "${language.slice(0, 20)}"; expected YAML after ---`);
  }
  NEXT_FENCE.lastIndex = start - 1;
  const end = (NEXT_FENCE.exec(text)?.index ?? -1) + 1;
  if (end === 0 || text[0] !== '-') {
    BLANK_THEN_PROSE.lastIndex = start;
    const isRule = BLANK_THEN_PROSE.test(text) || !PROPERTY.test(text.slice(start, start + 200));
    if (isRule) return null;
  }
  if (end === 0) return broken(text, start - 2, 'the frontmatter is never closed; expected a line of --- after it');
  CLOSING.lastIndex = end;
  if (!CLOSING.test(text)) {
    const found = text.slice(end, Math.min(end + 20, nextLineStart(text, end))).trim();
    return broken(text, end, `the frontmatter ends with "${found}"; expected exactly --- on that line`);
  }
  if (end - start > MAX_LINES && (end - start > MAX_CHARACTERS || lineAt(text, end) > MAX_LINES)) {
    const message = 'the frontmatter is over 10,000 lines or a million characters; expected long text in the body';
    return { level: 'ERROR', rule: 'limit', line: 1, message };
  }
  return { start, end, bodyStart: CLOSING.lastIndex };
}

function broken(text: string, offset: number, message: string): Problem {
  return { level: 'ERROR', rule: 'frontmatter', line: lineAt(text, offset), message };
}
