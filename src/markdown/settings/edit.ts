import { dequal } from 'dequal';
import { isMap, type Pair } from 'yaml';
import { LstackError } from '../../core/errors.ts';
import {
  addPair,
  changePair,
  type Header,
  isBraced,
  type PropertyValue,
  readsAs,
  removePair,
} from '../frontmatter/edit-pair.ts';
import { keyShape } from '../frontmatter/fields.ts';
import { keyOf, pairNamed } from '../frontmatter/pairs.ts';
import { offsetOf, parseYaml } from '../frontmatter/parse-yaml.ts';
import { insertion, linesOf, spanOf, spliced } from '../frontmatter/write-value.ts';
import { lineAt, lineEnd, lineStart, nextLineStart } from '../lines.ts';

type Value = PropertyValue | undefined;

/**
 * The text of `lstack.yaml` with these settings, each named `key` or `group.key`; undefined removes one.
 * Every other byte stays. Whether a value is possible is for `readSettings` to say.
 */
export function setSettings(text: string, changes: Record<string, Value>): string {
  const eol = lineEnd(text);
  return Object.entries(changes).reduce((source, [path, value]) => {
    const [first = '', inner] = path.split(/\.(.*)/s);
    const header = headerOf(source);
    const edited =
      inner === undefined ? withKey(header, first, value, eol) : withKeyInGroup(header, first, inner, value, eol);
    confirm(header, edited, path, value);
    return edited;
  }, text);
}

function headerOf(source: string): Header {
  const parsed = parseYaml(source);
  if ('document' in parsed) return { ...parsed, source };
  const place = `lstack.yaml:${lineAt(source, parsed.offset)}`;
  throw new LstackError('bad_settings', `${place}: ${parsed.message}. Correct it, then try again.`);
}

function withKey(header: Header, key: string, value: Value, eol: string): string {
  const { source, document, properties } = header;
  const pair = pairNamed(document.contents, key);
  if (value === undefined) return pair ? spliced(source, [removePair(header, pair)]) : source;
  if (pair && readsAs(key, properties[keyOf(pair) ?? key], value)) return source;
  // New rows go after a line end, which the file's last line may lack.
  if (!isBraced(header) && /[^\r\n]/.test(source.slice(-1))) {
    return withKey(headerOf(source + eol), key, value, eol).slice(0, -eol.length);
  }
  return spliced(source, pair ? changePair(header, pair, value) : [addPair(header, key, value, eol)]);
}

/** A group's lines are YAML in their own right, so they are edited as a small file. */
function withKeyInGroup(header: Header, group: string, key: string, value: Value, eol: string): string {
  const { source, document } = header;
  const pair = pairNamed(document.contents, group);
  if (pair && isMap(pair.value)) {
    const own = spanOf(source, pair.value);
    const span = pair.value.flow ? own : linesOf(source, own);
    return spliced(source, [{ ...span, text: withKey(headerOf(source.slice(span.start, span.end)), key, value, eol) }]);
  }
  if (value === undefined) return source;
  if (pair) return withFirstKey(header, pair, key, value, eol);
  return withKeyInGroup(headerOf(withKey(header, group, null, eol)), group, key, value, eol);
}

function withFirstKey(header: Header, pair: Pair, key: string, value: Value, eol: string): string {
  const { source } = header;
  const group = keyOf(pair) ?? '';
  if (header.properties[group] !== null) {
    const way = `Remove it with "${group}=" first`;
    throw new LstackError('refused', `${group} in lstack.yaml is one value, so it cannot hold ${key}. ${way}.`);
  }
  const start = source.indexOf(':', spanOf(source, pair.key).end) + 1;
  const empty = spanOf(source, pair.value);
  const end = empty.end > empty.start ? empty.end : start;
  if (isBraced(header)) return spliced(source, [{ start, end, text: ` ${withKey(headerOf('{}'), key, value, eol)}` }]);
  const indent = `${source.slice(lineStart(source, offsetOf(pair.key)), offsetOf(pair.key))}  `;
  const rows = withKey(headerOf(''), key, value, eol).replace(/^(?=.)/gm, indent);
  const below = nextLineStart(source, end);
  const isEnded = /[\r\n]/.test(source.charAt(below - 1));
  return spliced(source, [{ start, end, text: '' }, insertion(below, isEnded ? rows : eol + rows)]);
}

/** YAML has more forms than the edits know. Reading the result back keeps a rare one from being damaged. */
function confirm(before: Header, edited: string, path: string, value: Value): void {
  const after = parseYaml(edited);
  if ('properties' in after) {
    const shape = keyShape(path);
    const others = ({ properties }: Pick<Header, 'properties'>): unknown[] =>
      [...byPath(properties)].filter(([key]) => !`${key}.`.startsWith(`${shape}.`) && !shape.startsWith(`${key}.`));
    const written = byPath(after.properties).get(shape);
    const holds = value === undefined ? written === undefined : readsAs(path, written, value);
    if (holds && dequal(others(before), others(after))) return;
  }
  throw new LstackError('refused', `Cannot change ${path} safely as lstack.yaml is written. Edit the file by hand.`);
}

function byPath(properties: Record<string, unknown>): Map<string, unknown> {
  const entries = Object.entries(properties).flatMap(([key, value]): [string, unknown][] =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.entries(value).map(([inner, item]) => [`${key}.${inner}`, item])
      : [[key, value]],
  );
  return new Map(entries.map(([path, value]) => [keyShape(path), value]));
}
