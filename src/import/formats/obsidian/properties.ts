import type { PropertyValue } from '../../../markdown/frontmatter/edit.ts';
import { findFences } from '../../../markdown/frontmatter/fences.ts';
import { keyShape, READERS } from '../../../markdown/frontmatter/fields.ts';
import { readFrontmatter } from '../../../markdown/frontmatter/read.ts';
import { textsOf } from '../../../quiz/questions/item.ts';

interface NoteHead {
  properties: Record<string, PropertyValue>;
  tags: string[];
  /** The prerequisites, as the note's links name them. */
  prereqs: string[];
  bodyStart: number;
  /** Frontmatter that cannot be read, as a code block for the prose. */
  unread: string;
  /** Warnings to show the learner. */
  remarks: string[];
}

const NOTE_SCHEDULE = /^sr-(?:due|interval|ease)$/;

export function headOf(text: string): NoteHead {
  const head: NoteHead = { properties: {}, tags: [], prereqs: [], bodyStart: 0, unread: '', remarks: [] };
  const frontmatter = readFrontmatter(text);
  if (frontmatter === null) return head;
  if ('rule' in frontmatter) {
    const fences = findFences(text);
    head.remarks.push(`its properties are kept as text (line ${frontmatter.line}: ${frontmatter.message})`);
    if (fences === null || 'rule' in fences) return head;
    const unread = `\`\`\`\`yaml\n${text.slice(fences.start, fences.end)}\`\`\`\``;
    return { ...head, bodyStart: fences.bodyStart, unread };
  }
  const kept = new Map<string, PropertyValue>();
  const entries = Object.entries(frontmatter.properties);
  for (const [key, value] of entries) {
    if (NOTE_SCHEDULE.test(key)) continue;
    const shape = keyShape(key);
    const prereqs = /^prereq(?:s|uisites?)$/.test(shape) ? READERS.prereqs(value) : null;
    if (shape === 'tags' || shape === 'tag') head.tags.push(...tagsIn(value));
    else if (Array.isArray(prereqs)) head.prereqs.push(...prereqs);
    else if (shape === 'alias' && !('aliases' in frontmatter.properties)) kept.set('aliases', textsOf(plain(value)));
    else kept.set(key, plain(value));
  }
  if (entries.some(([key]) => NOTE_SCHEDULE.test(key))) head.remarks.push("the note's review schedule is left out");
  return { ...head, properties: Object.fromEntries(kept), bodyStart: frontmatter.bodyStart };
}

function tagsIn(value: unknown): string[] {
  return textsOf(value)
    .flatMap((text) => text.split(Array.isArray(value) ? ',' : /[,\s]+/))
    .map((tag) => tag.trim().replace(/^#/, ''))
    .filter((tag) => tag !== '');
}

/** What is nested too deeply for a property is kept as JSON. */
function plain(value: unknown): PropertyValue {
  if (value === null || value === undefined) return null;
  if (typeof value === 'boolean') return value;
  if (!Array.isArray(value) || isBareLink(value)) return item(value);
  return value.filter((row: unknown) => row !== null).map(item);
}

function item(value: unknown): string | number {
  if (typeof value === 'string' || (typeof value === 'number' && Number.isFinite(value))) return value;
  if (isBareLink(value)) return `[[${textsOf([value].flat(2)).join(', ')}]]`;
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** YAML reads an unquoted wikilink as a list in a list. */
function isBareLink(value: unknown): boolean {
  return Array.isArray(value) && value.length === 1 && Array.isArray(value[0]) && typeof value[0][0] === 'string';
}
