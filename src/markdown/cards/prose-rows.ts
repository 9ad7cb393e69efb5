import type { Row, Run } from './row.ts';
import { type CardSyntax, isDeckTag } from './syntax.ts';

/** The `::` of Dataview's `[key:: value]` and `(key:: value)`. */
const BRACKETED = /(\[[^[\]():]{1,80})::(?=[^\]]{0,500}\])|(\([^[\]():]{1,80})::(?=[^)]{0,500}\))/g;
const USUAL_KEYS = new Set(
  `alias aliases area author authors category chapter class collapsed completed course created creator date deadline down due
  finished genre id instructor kind lecture lecturer link links modified moc mood next pages parent prev previous
  priority professor progress project published publisher rating ref reference references related reviewed score
  see-also semester sibling source sources started status subject tag tags teacher title topic topics type up updated
  url week year`.split(/\s+/),
);
const LINKS_TAGS_OR_DAYS = /^(?:(?:\[\[[^\]]+\]\]|#[^\s#,]+(?![^\s,])|https?:\S+(?!\S)|\d{4}-\d\d-\d\d)[\s,]*)*$/;
const ONLY_TAGS = /^#[^\s#]+(?:\s+#[^\s#]+)*\s*$/;
const CLOSING_TAG = / #([^\s#]+)\s*$/;

/** The mask with the `::` of each bracketed field blotted out. Its length stays the same. */
export function withoutBracketedFields(mask: string): string {
  return mask.includes('::') ? mask.replace(BRACKETED, '$1$2..') : mask;
}

/** The run without what describes the note: Dataview fields and tags. A line that is left out ends the card above it. */
export function withoutMetadata({ rows, ended }: Run, syntax: CardSyntax): Run[] {
  const fields = fieldsAmong(rows);
  const runs: Run[] = [];
  let kept: Row[] = [];
  for (const [at, row] of rows.entries()) {
    const isTags = kept.length === 0 && ONLY_TAGS.test(row.mask) && row.kind === 'text';
    if (fields.has(row) || (isTags && rows[at + 1]?.kind !== 'separator')) {
      if (kept.length > 0) runs.push({ rows: kept, ended: false });
      kept = [];
      continue;
    }
    const tag = row.mask.includes(' #') ? CLOSING_TAG.exec(row.mask) : null;
    if (tag && isDeckTag(tag[1] ?? '', syntax)) row.text = row.text.slice(0, tag.index);
    kept.push(row);
  }
  return [...runs, { rows: kept, ended }];
}

export function isLikeAField({ text, margin }: Row): boolean {
  return fieldIn(text.slice(margin).trim()) !== null;
}

/**
 * `date:: la fecha` is a card in a list of words, and `shelf:: 3` a field among fields, so lines that touch are judged
 * together. A line that the plugin has scheduled is always a card.
 */
function fieldsAmong(rows: readonly Row[]): Set<Row> {
  const alike = new Set<Row>();
  let plain = 0;
  for (const row of rows) {
    const match = row.kind === 'inline' && row.schedule === null && fieldIn(row.text.slice(row.margin).trim());
    if (!match) continue;
    const [, key = '', spaced, value = spaced ?? ''] = match;
    const name = key.toLowerCase().replace(/[ _]/g, '-');
    const isUsual = USUAL_KEYS.has(name) || /^(?:date|last|card)-|-(?:date|at|on|by)$/.test(name);
    alike.add(row);
    plain += Number(isUsual || (/^[a-z_-]+$/.test(key) && LINKS_TAGS_OR_DAYS.test(value)));
  }
  return plain * 2 >= alike.size ? alike : new Set();
}

/** As Dataview's manual writes a field: a short key, no space before the colons, and one after them. */
function fieldIn(line: string): RegExpExecArray | null {
  return /^[*_]{0,2}(\p{L}[\p{L}\p{N}_-]*(?: [\p{L}\p{N}]+)?)[*_]{0,2}::(?:\s+(.*)|([#[].*|\d{4}-.*))?$/u.exec(line);
}
