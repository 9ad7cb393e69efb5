import type { Skipped } from '../../haul.ts';

const FIELDS = ['q', 'a', 'type', 'choices', 'tags', 'hint', 'source', 'difficulty', 'reversible'] as const;
type Field = (typeof FIELDS)[number];

export interface FlashCard {
  where: string;
  fields: Partial<Record<Field, string>>;
}

export interface Deck {
  /** The `@deck`, `@tags` and other lines at the top. */
  header: Map<string, string>;
  cards: FlashCard[];
}

interface Block {
  where: string;
  lines: Map<Field, string[]>;
}

const HEADER = /^@(\w+)[: \t]*(.*)$/;
const FIELD = /^([A-Za-z]+):[ \t]*(.*)$/;
/** In lower case, as flash writes its fields: "Note: …" is a sentence of an answer. */
const FOREIGN_FIELD = /^[a-z][\w-]*:(?: |$)/;
const FENCE = /^(?:```|~~~)/;
const WRITERS_INDENT = 3;

export function parseDeck(file: string, text: string, skipped: Skipped[]): Deck {
  const header = new Map<string, string>();
  const blocks: Block[] = [];
  let block: Block | undefined;
  let side: string[] | undefined;
  let isInFence = false;
  for (const [index, line] of text.split('\n').entries()) {
    const where = `${file}, line ${index + 1}`;
    const [, key = '', value = ''] = FIELD.exec(line) ?? [];
    const field = FIELDS.find((name) => name === key.toLowerCase());
    const [, name, setting = ''] = (block === undefined && HEADER.exec(line)) || [];
    const isSide = field === 'q' || field === 'a';
    if (line.trimEnd() === '---') {
      [block, side, isInFence] = [undefined, undefined, false];
    } else if (name !== undefined) {
      header.set(name.toLowerCase(), setting.trim());
    } else if (field !== undefined && (isSide || !isInFence) && (field === 'q' || !block?.lines.has(field))) {
      if (block === undefined || block.lines.has(field)) {
        block = { where, lines: new Map() };
        blocks.push(block);
      }
      block.lines.set(field, [value]);
      side = isSide ? block.lines.get(field) : undefined;
      isInFence = isSide && FENCE.test(value);
    } else if (side !== undefined && (isInFence || !FOREIGN_FIELD.test(line))) {
      side.push(line);
      if (FENCE.test(line)) isInFence = !isInFence;
    } else if (line.trim() !== '') {
      skipped.push({
        where,
        why: `"${line.trim().slice(0, 60)}" is not part of a question, an answer or a known field`,
      });
    }
  }
  return { header, cards: blocks.map(({ where, lines }) => ({ where, fields: fieldsOf(lines) })) };
}

function fieldsOf(lines: Block['lines']): FlashCard['fields'] {
  const fields: FlashCard['fields'] = {};
  for (const [field, [first = '', ...rest]] of lines) {
    const filled = rest.filter((line) => /^\s+\S/.test(line));
    const indent = filled.reduce((least, line) => Math.min(least, line.search(/\S/)), WRITERS_INDENT);
    const text = [first, ...rest.map((line) => line.slice(Math.min(indent, line.search(/\S|$/))).trimEnd())]
      .join('\n')
      .trim();
    if (text !== '') fields[field] = text;
  }
  return fields;
}

export function listIn(text: string | undefined, separator = ','): string[] {
  return (text ?? '')
    .split(separator)
    .map((item) => item.trim())
    .filter((item) => item !== '');
}
