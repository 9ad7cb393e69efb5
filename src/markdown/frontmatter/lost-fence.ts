import type { Problem } from '../../core/model/finding.ts';

/** Lines such as YAML has, from the top of the file down to a closing fence. A dash or two of the opening may be left. */
const HEADLESS =
  /^\s*(?:--?\r?\n)?([\w-]+:(?!:).*\r?\n(?:(?:[\w-][\w -]*:|[ \t#]|- ).*\r?\n|\r?\n)*?)---[ \t]*(?:\r?\n|$)/;
/** With any prefix. Prose such as "Note: …" above a rule has none of these. */
const OUR_FIELD =
  /^[\w-]*(?:status: *["']?(?:new|learning|reviewing|mastered)\b|(?:last_tested|last_studied|next_review):)/m;
const SEARCHED_CHARACTERS = 20_000;

/** For a text without frontmatter. Read as a new note, such a file would lose its schedule at the next result. */
export function lostOpeningFence(text: string): Problem | null {
  if (!OUR_FIELD.test(HEADLESS.exec(text.slice(0, SEARCHED_CHARACTERS))?.[1] ?? '')) return null;
  const message = 'the properties have lost their opening ---; expected a line of --- above them, so add it';
  return { level: 'ERROR', rule: 'frontmatter', line: 1, message };
}
