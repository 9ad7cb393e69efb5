import { isMap, isSeq } from 'yaml';
import { nearest } from '../../core/suggest.ts';
import { keyOf, pairNamed, pairsOf } from '../../markdown/frontmatter/pairs.ts';
import { offsetOf, parseYaml } from '../../markdown/frontmatter/parse-yaml.ts';
import { shown, textOf } from '../../markdown/frontmatter/values.ts';
import { lineFinder } from '../../markdown/lines.ts';
import type { Assignment } from '../node/assignment.ts';
import { titleFromId } from '../node/id.ts';
import { readOutline } from './outline.ts';
import { refusalAt, type Topic } from './topic.ts';

/** All that one preview sets up. */
export interface SetUp {
  topics: Topic[];
  settings: Assignment[];
  mission?: string | undefined;
}

const TOPIC_KEYS = ['id', 'title', 'kind', 'prereqs', 'sources', 'summary', 'cards', 'weight', 'children'];
const SET_UP_KEYS = ['nodes', 'settings', 'mission'];
const MEANT = new Map([
  ['name', 'title'],
  ['needs', 'prereqs'],
  ['prerequisites', 'prereqs'],
  ['description', 'summary'],
]);

/** A JSON value with its syntax node, which gives its line for error messages. */
interface JsonValue {
  value: unknown;
  syntax: unknown;
  line: number;
}
type LineOf = (offset: number) => number;

/** From a Markdown outline or JSON, also when a chat has put it in a code fence. */
export function readTree(given: string, warnings: string[]): SetUp {
  const unmarked = given.replace(/^\uFEFF/, '').trimEnd();
  const isFenced = unmarked.trimStart().startsWith('```') && unmarked.split('```').length === 3;
  const text = isFenced && unmarked.endsWith('```') ? unmarked.replace(/```.*/g, '') : unmarked;
  const isJson = /^(?:\{|\[\s*(?:[{"\]]|$))/.test(text.trimStart());
  return isJson ? readJson(text) : { topics: readOutline(text, warnings), settings: [] };
}

/** JSON is read as the YAML that it also is, which gives every value a line. */
function readJson(text: string): SetUp {
  const lineOf = lineFinder(text);
  const parsed = parseYaml(text, () => true);
  if ('offset' in parsed) throw refusalAt({ line: lineOf(parsed.offset) }, `This is not JSON: ${parsed.message}.`);
  const top: JsonValue = { value: parsed.properties, syntax: parsed.document.contents, line: 1 };
  const isTopic = ['title', 'id'].some((key) => pairNamed(top.syntax, key)) && !pairNamed(top.syntax, 'nodes');
  if (isSeq(top.syntax) || isTopic) return { topics: topicsOf(top, lineOf), settings: [] };
  const keys = keysOf(top, SET_UP_KEYS, lineOf);
  return {
    topics: topicsOf(keys.get('nodes'), lineOf),
    settings: settingsOf(keys.get('settings')),
    mission: textAt(keys.get('mission')) || undefined,
  };
}

function topicsOf(list: JsonValue | undefined, lineOf: LineOf): Topic[] {
  const topics: Topic[] = [];
  const below = (items: JsonValue | undefined, parent: Topic | null): [JsonValue, Topic | null][] =>
    itemsOf(items, lineOf)
      .reverse()
      .map((item) => [item, parent]);
  const waiting = below(list, null);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [item, parent] = next;
    const keys = typeof item.value === 'string' ? new Map([['title', item]]) : keysOf(item, TOPIC_KEYS, lineOf);
    const texts = (key: string): string[] => itemsOf(keys.get(key), lineOf).map(textAt).filter(Boolean);
    const id = textAt(keys.get('id')) || undefined;
    const topic: Topic = {
      id,
      parent,
      line: item.line,
      title: textAt(keys.get('title')) || titleFromId(id ?? ''),
      kind: textAt(keys.get('kind')),
      prereqs: texts('prereqs'),
      sources: texts('sources'),
      summary: textAt(keys.get('summary')),
      cards: cardsAt(keys.get('cards'), lineOf),
      weight: weightAt(keys.get('weight')),
    };
    topics.push(topic);
    for (const child of below(keys.get('children'), topic)) waiting.push(child);
  }
  return topics;
}

function keysOf(written: JsonValue, known: readonly string[], lineOf: LineOf): Map<string, JsonValue> {
  const { value, syntax } = written;
  if (!isMap(syntax)) throw refusalAt(written, `Found ${shown(value)}; expected an object with ${known.join(', ')}.`);
  return new Map(
    pairsOf(syntax).map((pair): [string, JsonValue] => {
      const key = keyOf(pair) ?? '';
      const line = lineOf(offsetOf(pair.key));
      if (known.includes(key)) return [key, { value: Reflect.get(Object(value), key), syntax: pair.value, line }];
      const meant = nearest(MEANT.get(key) ?? key, known);
      const advice = meant === null ? `Expected ${known.join(', ')}.` : `Did you mean "${meant}"?`;
      throw refusalAt({ line }, `${shown(key)} means nothing here. ${advice}`);
    }),
  );
}

/** A single value is read as a list with one item. */
function itemsOf(written: JsonValue | undefined, lineOf: LineOf): JsonValue[] {
  if (written === undefined || written.value === null) return [];
  const { value, syntax } = written;
  if (!isSeq(syntax) || !Array.isArray(value)) return [written];
  return syntax.items.map((item, index) => ({ value: value[index], syntax: item, line: lineOf(offsetOf(item)) }));
}

/** Text, a list of texts, or a list of `{front, back}`. */
function cardsAt(written: JsonValue | undefined, lineOf: LineOf): string | undefined {
  const items = itemsOf(written, lineOf);
  if (items.some(({ syntax }) => isMap(syntax))) return JSON.stringify(items.map(({ value }) => value));
  return items.map(textAt).join('\n\n') || undefined;
}

function weightAt(written: JsonValue | undefined): number | undefined {
  const text = textAt(written);
  if (written === undefined || text === '') return undefined;
  if (Number(text) >= 0) return Number(text);
  throw refusalAt(written, `weight is ${shown(written.value)}; expected a number from 0 up.`);
}

function textAt(written: JsonValue | undefined): string {
  if (written === undefined) return '';
  const text = textOf(written.value);
  if (text === null) throw refusalAt(written, `Found ${shown(written.value)}; expected text.`);
  return text;
}

/** `{"voice": {"humor": "none"}}` says the same as `{"voice.humor": "none"}`. */
function settingsOf(written: JsonValue | undefined): Assignment[] {
  if (written === undefined || written.value === null) return [];
  const isGroup = (value: unknown): value is object => value instanceof Object && !Array.isArray(value);
  if (!isGroup(written.value)) throw refusalAt(written, `settings is ${shown(written.value)}; expected an object.`);
  return Object.entries(written.value)
    .flatMap(([key, value]): [string, unknown][] =>
      isGroup(value) ? Object.entries(value).map(([inner, item]) => [`${key}.${inner}`, item]) : [[key, value]],
    )
    .map(([key, value]) => ({
      key,
      operator: '=',
      value: Array.isArray(value) ? JSON.stringify(value) : textAt({ ...written, value }),
    }));
}
