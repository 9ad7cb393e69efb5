import { LstackError } from '../../core/errors.ts';
import type { Day } from '../../core/model/day.ts';
import { isHeading } from '../../core/model/heading.ts';
import { FSRS_FIELDS, type Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import { nameKey } from '../../core/natural-order.ts';
import { place } from '../../core/schedule/placing.ts';
import { bodyOf, titleOf } from '../../markdown/body/sections.ts';
import { type PropertyValue, setProperties } from '../../markdown/frontmatter/edit.ts';
import { keyShape, meaningOf, READERS } from '../../markdown/frontmatter/fields.ts';
import { underKeys, withoutPrefix } from '../../markdown/frontmatter/prefix.ts';
import {
  linkPath,
  linkTarget,
  numberIn,
  readDay,
  readLimit,
  readSwitch,
  shown,
  splitRow,
  textOf,
  WrongValue,
} from '../../markdown/frontmatter/values.ts';
import { lineEnd } from '../../markdown/lines.ts';
import { isReadable, readNode } from '../../markdown/read-node.ts';
import { Scanner } from '../../markdown/scan/scanner.ts';
import { type Assignment, assignedList, bracketedItems, notAList, typed } from './assignment.ts';
import { oneLine } from './new-text.ts';
import type { NodeChange } from './node-change.ts';
import { idInVault, newCycle, prerequisiteIds } from './prerequisites.ts';

const BY_A_TEST = 'only a test moves it. Take one with `lstack quiz`, or enter one with `lstack record`';
const BY_STUDY = 'it follows from what you do. Note a day of study with `lstack study`';
const NOT_SET = new Map([
  ['id', "it is the file's name. Rename the topic with `lstack move --to`"],
  ['parent', "it is the file's folder. Give the topic another with `lstack move --parent`"],
  ['status', `${BY_A_TEST}; \`lstack study\` starts a new topic`],
  ['last_tested', BY_A_TEST],
  ['last_result', BY_A_TEST],
  ['next_review', BY_A_TEST],
  ['passes_in_a_row', BY_A_TEST],
  ...FSRS_FIELDS.map((name): [string, string] => [name, BY_A_TEST]),
  ['hint_count', 'it counts the hints that you took. Note one with `lstack hint`'],
  ['last_studied', BY_STUDY],
  ['sessions', BY_STUDY],
]);

/** Obsidian takes these for lists, even when they have one item. */
const LISTS = ['prereqs', 'sources', 'aliases', 'tags', 'cssclasses'];

/** What these assignments change in a node. Each assignment sees the result of those before it. */
export function assignProperties(node: Node, assignments: readonly Assignment[], tree: Tree, today: Day): NodeChange {
  const properties = new Map<string, PropertyValue | undefined>();
  let { text } = node;
  let current = node;
  for (const assignment of assignments) {
    const key = propertyNamed(assignment, node);
    if (key === 'title') text = retitled(node, assignment);
    else if (key === 'placed') properties.set(key, placing(assignment, current, tree, today));
    else properties.set(key, valueFor({ ...assignment, key }, current, tree));
    const edited = setProperties(text, underKeys(Object.fromEntries(properties), node.layout));
    const after = readNode(node.path, edited, node.layout);
    if (!isReadable(after)) throw refusal(key, after.problems.find(({ level }) => level === 'ERROR')?.message ?? '');
    current = after;
  }
  const cycle = properties.has('prereqs') ? newCycle(tree, [current]) : null;
  if (cycle) throw new LstackError('refused', cycle.message);
  return { properties: Object.fromEntries(properties), text };
}

function propertyNamed({ key, value }: Assignment, node: Node): string {
  const { name, resembles } = meaningOf(withoutPrefix(key, node.layout) ?? key);
  if (keyShape(key) === 'title') return 'title';
  const own = Object.keys(node.properties).find((written) => keyShape(written) === keyShape(key));
  if (name === null && own !== undefined) return own;
  const why = NOT_SET.get(name ?? keyShape(key));
  if (why !== undefined) throw refusal(name ?? key, why);
  const meant = resembles ?? { needs: 'prereqs', alias: 'aliases', tag: 'tags' }[key];
  if (typeof meant === 'string' && value !== '') {
    throw new LstackError('refused', `${shown(key)} is not a field. Did you mean ${meant}?`);
  }
  return name ?? LISTS.find((list) => list === keyShape(key)) ?? key;
}

function valueFor(assignment: Assignment, node: Node, tree: Tree): PropertyValue | undefined {
  const { key, operator, value } = assignment;
  if (operator === '=' && value === '') return undefined;
  if (key === 'kind' || key === 'confidence' || key === 'order') {
    if (operator !== '=') throw notAList(assignment);
    const read = key === 'order' ? (numberIn(value) ?? new WrongValue(value, 'a number')) : READERS[key](value);
    if (read instanceof WrongValue) throw refusal(key, `it ${read.message}`);
    return read;
  }
  if (key === 'paused' || key === 'exam_date' || key === 'new_cards_per_day') {
    if (operator !== '=') throw notAList(assignment);
    const read = { paused: readSwitch, exam_date: readDay, new_cards_per_day: readLimit }[key](value);
    if (read instanceof WrongValue) throw refusal(key, `it ${read.message}`);
    return read ?? undefined;
  }
  const written = Object.entries(node.properties).find(([name]) => keyShape(name) === keyShape(key))?.[1];
  const bracketed = bracketedItems(value);
  if (operator === '=' && !LISTS.includes(key) && !Array.isArray(written) && bracketed === null) return typed(value);
  // A citation often holds a comma.
  const items = (bracketed ?? (key === 'sources' ? [value] : splitRow(value))).map(oneLine).filter(Boolean);
  if (key === 'prereqs') return prerequisites(assignment, items, node, tree);
  if (key === 'sources') return assignedList(assignment, node.fields.sources, items);
  if (key === 'aliases') return assignedList(assignment, node.aliases, items);
  const had = key === 'tags' && typeof written === 'string' ? splitRow(written) : [written].flat().map(textOf);
  if (!had.every((item) => item !== null)) throw refusal(key, 'it holds more than plain items. Edit the file by hand');
  if (key !== 'tags') return assignedList(assignment, had.filter(Boolean), items);
  const bare = (tags: string[]): string[] => tags.filter(Boolean).map((tag) => tag.replace(/^#/, ''));
  return assignedList(assignment, bare(had), bare(items));
}

/** `true` is written as today's date, from which the topic's first test is spread. */
function placing(assignment: Assignment, node: Node, tree: Tree, today: Day): Day | true | undefined {
  if (assignment.operator !== '=') throw notAList(assignment);
  const read = READERS.placed(assignment.value);
  if (read instanceof WrongValue) throw refusal('placed', `it ${read.message}`);
  if (read === null) return undefined;
  if (isHeading(tree, tree.get(node.id) ?? node)) {
    throw refusal('placed', `${node.id} only groups other topics. Place each of those`);
  }
  if (read === true) return place(node.fields, today).fields.placed ?? today;
  if (read > today) throw refusal('placed', `${read} is in the future. Give true to place the topic today`);
  return read;
}

function prerequisites(assignment: Assignment, names: readonly string[], node: Node, tree: Tree): string[] {
  const had = node.fields.prereqs.map((name) => {
    const [match, rival] = tree.named(name);
    return match && !rival ? match.id : name;
  });
  const idOf = (written: string): string | undefined => {
    const name = written.startsWith('[') ? (node.layout.linksByPath ? linkPath : linkTarget)(written) : written;
    // A prerequisite whose node is gone can still be taken out.
    const listed = assignment.operator === '-=' ? had.find((id) => nameKey(id) === nameKey(name)) : undefined;
    return listed ?? idInVault(tree, name);
  };
  const refuse = (name: string): LstackError => {
    // The tree's own refusal has the best suggestion.
    tree.find(name);
    return refusal('prereqs', `no topic is named ${shown(name)}`);
  };
  return assignedList(assignment, had, prerequisiteIds(names, idOf, refuse));
}

export function retitled(node: Node, assignment: Assignment): string {
  if (assignment.operator !== '=') throw notAList(assignment);
  if (!node.area.hasTitleHeading)
    throw refusal('title', "it is the file's name. Rename the note with `lstack move --to`");
  const title = oneLine(assignment.value);
  if (title === '') throw refusal('title', 'a topic needs one, so give its words');
  if (title === titleOf(node.text, node.bodyStart)) return node.text;
  const text = withHeading(node, `# ${title}`);
  const after = readNode(node.path, text, node.layout);
  if (isReadable(after) && after.title === title) return text;
  throw refusal('title', `as a heading, ${shown(title)} would not read the same. Reword it`);
}

function withHeading(node: Node, heading: string): string {
  const { text, bodyStart } = node;
  const scanner = new Scanner(text, bodyOf(node));
  while (scanner.next()) {
    const isTitle = scanner.kind === 'heading' && scanner.level === 1 && scanner.depth === 0 && scanner.heading();
    if (isTitle) return text.slice(0, scanner.start) + heading + text.slice(scanner.end);
  }
  const eol = lineEnd(text);
  const above = text.slice(0, bodyStart).replace(/[^\r\n]$/, `$&${eol}`);
  return above + heading + eol.repeat(bodyStart < text.length ? 2 : 1) + text.slice(bodyStart);
}

function refusal(key: string, why: string): LstackError {
  return new LstackError('refused', `Cannot set ${key}: ${why}.`);
}
