import { Buffer } from 'node:buffer';
import type { Level, Problem } from '../core/model/finding.ts';
import { type Fields, MISSING_FIELDS, type Node, type UnreadableNode } from '../core/model/node.ts';
import { composed } from '../core/natural-order.ts';
import { titleOf } from './body/sections.ts';
import { fieldLine } from './frontmatter/field-line.ts';
import { meaningOf, READERS, readAliases } from './frontmatter/fields.ts';
import { findConflictMarker, readFrontmatter } from './frontmatter/read.ts';
import {
  linkTarget,
  numberIn,
  type Reader,
  readDay,
  readSwitch,
  shown,
  textOf,
  WrongValue,
} from './frontmatter/values.ts';

export const MAX_NODE_BYTES = 10 * 1024 * 1024;

/** A UTF-16 unit is at most this many bytes of UTF-8, so most texts need no measuring. */
const MAX_BYTES_PER_UNIT = 3;

const TOO_LARGE: Problem = {
  level: 'ERROR',
  rule: 'limit',
  line: 1,
  message: 'the file is over 10 MB; expected a smaller node, so split it or move it to sources/',
};
const NOT_TEXT: Problem = {
  level: 'ERROR',
  rule: 'frontmatter',
  line: 1,
  message: 'the file holds zero bytes, as a damaged or binary file does; expected text',
};
const NO_FRONTMATTER: Problem = {
  level: 'WARN',
  rule: 'no-frontmatter',
  line: 1,
  message: 'no frontmatter, so this counts as a new concept; expected properties between --- lines',
};

export function isReadable(node: Node | UnreadableNode): node is Node {
  return 'fields' in node;
}

/** Never throws: what cannot be read comes back with its problems. */
export function readNode(path: string, text: string): Node | UnreadableNode {
  const id = idOf(path);
  if (text.length * MAX_BYTES_PER_UNIT > MAX_NODE_BYTES && Buffer.byteLength(text) > MAX_NODE_BYTES) {
    return { id, path, problems: [TOO_LARGE] };
  }
  const frontmatter = findConflictMarker(text) ?? readFrontmatter(text);
  if (frontmatter !== null && 'rule' in frontmatter) return { id, path, problems: [frontmatter] };
  if (frontmatter === null && text.includes('\0')) return { id, path, problems: [NOT_TEXT] };
  const { properties, bodyStart } = frontmatter ?? { properties: {}, bodyStart: 0 };
  const problems: Problem[] = frontmatter === null ? [NO_FRONTMATTER] : [];
  const written = underOurNames(properties, text, problems);
  const fields = fieldsOf(written, text, problems);
  if (problems.some(({ level }) => level === 'ERROR')) return { id, path, problems };
  if (written.id !== id && !isSameId(written.id, id)) {
    const message = `id is ${shown(written.id)}; expected "${id}", the file's name`;
    problems.push(problemAt(text, 'id', 'ERROR', 'id-mismatch', message));
  }
  // Other tools use these two keys as well, so a value that means nothing to us is no error.
  const aliases = written.aliases === undefined ? [] : readAliases(written.aliases);
  const order = written.order === undefined ? null : (numberIn(textOf(written.order) ?? '') ?? null);
  const title = titleOf(text, bodyStart) ?? id;
  return {
    id,
    path,
    title,
    aliases: aliases instanceof WrongValue ? [] : aliases,
    order,
    paused: written.paused === undefined ? null : orIgnored('paused', readSwitch, written, text, problems),
    examDate: written.exam_date === undefined ? null : orIgnored('exam_date', readDay, written, text, problems),
    fields,
    properties,
    text,
    bodyStart,
    problems,
  };
}

function idOf(path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return composed(name.endsWith('.md') || name.slice(-3).toLowerCase() === '.md' ? name.slice(0, -3) : name);
}

function isSameId(written: unknown, id: string): boolean {
  const text = textOf(written)?.normalize('NFC').toLowerCase();
  if (text === undefined) return false;
  return text === '' || text === id.toLowerCase() || (text.startsWith('[[') && linkTarget(text) === id.toLowerCase());
}

/** The properties themselves, unless some field is spelt another way. */
function underOurNames(
  properties: Record<string, unknown>,
  text: string,
  problems: Problem[],
): Record<string, unknown> {
  let renamed = properties;
  for (const key in properties) {
    if (Object.hasOwn(READERS, key)) continue;
    const { name, resembles } = meaningOf(key);
    if (resembles !== null) {
      const message = `${shown(key)} is not a field, so it is ignored; did you mean ${resembles}?`;
      problems.push(problemAt(text, key, 'WARN', 'misspelt-field', message));
    }
    if (name === null || name === key) continue;
    if (renamed[name] === undefined) renamed = { ...renamed, [name]: properties[key] };
    else if (name in READERS) {
      problems.push(
        problemAt(text, key, 'ERROR', 'field', `${shown(key)} sets ${name} a second time; expected it once`),
      );
    }
  }
  return renamed;
}

function fieldsOf(written: Record<string, unknown>, text: string, problems: Problem[]): Fields {
  const checked = <Name extends keyof Fields>(name: Name, value: Fields[Name] | WrongValue): Fields[Name] => {
    if (!(value instanceof WrongValue)) return value;
    const subject = Array.isArray(MISSING_FIELDS[name]) ? `an item of ${name}` : name;
    problems.push(problemAt(text, name, 'ERROR', 'field', `${subject} ${value.message}`));
    return MISSING_FIELDS[name];
  };
  const fields: Fields = {
    kind: checked('kind', READERS.kind(written.kind)),
    status: checked('status', READERS.status(written.status)),
    confidence: checked('confidence', READERS.confidence(written.confidence)),
    last_studied: checked('last_studied', READERS.last_studied(written.last_studied)),
    last_tested: checked('last_tested', READERS.last_tested(written.last_tested)),
    last_result: checked('last_result', READERS.last_result(written.last_result)),
    next_review: checked('next_review', READERS.next_review(written.next_review)),
    passes_in_a_row: checked('passes_in_a_row', READERS.passes_in_a_row(written.passes_in_a_row)),
    hint_count: checked('hint_count', READERS.hint_count(written.hint_count)),
    prereqs: checked('prereqs', READERS.prereqs(written.prereqs)),
    sessions: checked('sessions', READERS.sessions(written.sessions)),
    sources: checked('sources', READERS.sources(written.sources)),
  };
  const { fsrs_stability, fsrs_difficulty, fsrs_last_review, fsrs_due } = written;
  if ((fsrs_stability ?? fsrs_difficulty ?? fsrs_last_review ?? fsrs_due) === undefined) return fields;
  fields.fsrs_stability = checked('fsrs_stability', READERS.fsrs_stability(fsrs_stability));
  fields.fsrs_difficulty = checked('fsrs_difficulty', READERS.fsrs_difficulty(fsrs_difficulty));
  fields.fsrs_last_review = checked('fsrs_last_review', READERS.fsrs_last_review(fsrs_last_review));
  fields.fsrs_due = checked('fsrs_due', READERS.fsrs_due(fsrs_due));
  return fields;
}

/** A learner may have used the key for something else for years, so a wrong value leaves the node readable. */
function orIgnored<Value>(
  key: string,
  read: Reader<Value>,
  written: Record<string, unknown>,
  text: string,
  problems: Problem[],
): Value | null {
  const value = read(written[key]);
  if (!(value instanceof WrongValue)) return value;
  problems.push(problemAt(text, key, 'WARN', 'misspelt-field', `${key} is ignored, as it ${value.message}`));
  return null;
}

function problemAt(text: string, key: string, level: Level, rule: string, message: string): Problem {
  return { level, rule, line: fieldLine(text, key), message };
}
