import matter from 'gray-matter';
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

/** gray-matter only splits: `parseYaml` reads the YAML, as edits need its ranges. Options also turn its cache off. */
const SPLIT_ONLY = { engines: { yaml: (): object => ({}) } };

const NEXT_FENCE = /[\r\n](?:---|\.\.\.)/g;
const PROPERTY = /^[^\s:#>*][^:\r\n]{0,80}:(?:\s|$)/m;
const BLANK_THEN_PROSE = /^[ \t]*[\r\n]\s*(?!\s|[\w-]{1,80}:\s)/;

/** Null when the file has no frontmatter, which includes a note that opens with a horizontal rule. */
export function findFences(text: string): Fences | Problem | null {
  return plainFences(text) ?? splitByGrayMatter(text);
}

/** The fast path: a short header between two lines of exactly `---`. Null for any other file. */
export function plainFences(text: string): Fences | null {
  const isFence = (at: number): boolean => text.startsWith('---\n', at) || text.startsWith('---\r\n', at);
  if (!isFence(0)) return null;
  const start = nextLineStart(text, 0);
  NEXT_FENCE.lastIndex = start - 1;
  const end = (NEXT_FENCE.exec(text)?.index ?? Infinity) + 1;
  // A header with fewer characters than MAX_LINES is within both limits.
  return end < MAX_LINES && isFence(end) ? { start, end, bodyStart: nextLineStart(text, end) } : null;
}

/** As `findFences`, with no fast path. */
export function splitByGrayMatter(text: string): Fences | Problem | null {
  const opening = text.search(/\S/);
  const start = nextLineStart(text, opening);
  const language = /^---[ \t]*([A-Za-z]\w*|)[ \t]*[\r\n]/.exec(text.slice(opening, start))?.[1];
  if (language === undefined) return null;
  // After `---js`, gray-matter would run the frontmatter as a program.
  if (!/^(?:ya?ml)?$/i.test(language)) {
    return broken(text, opening, `the frontmatter is marked as "${language.slice(0, 20)}"; expected YAML after ---`);
  }
  const rest = text.slice(start);
  // The split block begins with the opening fence's line end and lacks its own last one, so the lengths agree.
  const end = start + matter(`---\n${normalized(rest)}`, SPLIT_ONLY).matter.length;
  const isClosed = end <= text.length;
  if ((!isClosed || opening > 0) && (BLANK_THEN_PROSE.test(rest) || !PROPERTY.test(rest.slice(0, 200)))) return null;
  if (!isClosed) return broken(text, opening, 'the frontmatter is never closed; expected a line of --- after it');
  const bodyStart = nextLineStart(text, end);
  const closing = text.slice(end, bodyStart).trim();
  if (closing.length > '---'.length) {
    return broken(
      text,
      end,
      `the frontmatter ends with "${closing.slice(0, 20).trim()}"; expected exactly --- on that line`,
    );
  }
  if (end - start > MAX_LINES && (end - start > MAX_CHARACTERS || lineAt(text, end) > MAX_LINES)) {
    const message = 'the frontmatter is over 10,000 lines or a million characters; expected long text in the body';
    return { level: 'ERROR', rule: 'limit', line: 1, message };
  }
  return { start, end, bodyStart };
}

/** The text as gray-matter needs it. No offset moves. */
function normalized(text: string): string {
  return (
    text
      // gray-matter knows neither a lone CR as a line end nor `...` as a closing fence.
      .replaceAll('\r', '\n')
      .replace(/(?<![^\n])\.\.\.(?=[ \t]*(?:\n|$))/, '---')
      // Its search for comments takes quadratic time in a run of blank lines.
      .replace(/\s(?=\s)/g, ' ')
  );
}

function broken(text: string, offset: number, message: string): Problem {
  return { level: 'ERROR', rule: 'frontmatter', line: lineAt(text, offset), message };
}
