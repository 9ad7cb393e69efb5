import type { ClozePiece } from '../../../core/model/card.ts';
import type { Skipped } from '../../../core/model/finding.ts';
import { fenced } from '../../../markdown/body/code-fence.ts';
import { maskOf } from '../../../markdown/scan/spans.ts';
import { plainWord, type RawItem, readItem } from '../../../quiz/questions/item.ts';
import type { ForeignCard, Topic } from '../../deck.ts';

const FIELDS = ['q', 'a', 'type', 'choices', 'tags', 'hint', 'source', 'difficulty', 'reversible'] as const;
type Field = (typeof FIELDS)[number];

interface FlashCard {
  where: string;
  fields: Partial<Record<Field, string>>;
}

export interface DeckFile {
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

export function parseDeck(file: string, text: string, skipped: Skipped[]): DeckFile {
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

const BLANK = /\{\{(.+?\}*)\}\}/s;
const TYPES = ['qa', 'basic', 'cloze', 'code_output', 'mcq', 'true_false'];

/** As a card if one can hold all of it, and otherwise as bank items. */
export function addQuestion(topic: Topic, card: FlashCard, skipped: Skipped[]): void {
  const { where, fields } = card;
  const skip = (why: string): number => skipped.push({ where, why });
  const difficulty = /^[1-5]$/.test(fields.difficulty ?? '') ? Number(fields.difficulty) : undefined;
  if (fields.difficulty !== undefined && difficulty === undefined) {
    skip(`the difficulty "${fields.difficulty}" is left out; expected 1 to 5`);
  }
  if (fields.type !== undefined && !TYPES.includes(plainWord(fields.type))) {
    skip(`"${fields.type}" is no type of flash, so the card is a plain question`);
  }
  const forms = formsOf(card);
  if (typeof forms === 'string') skip(forms);
  else if (forms.card && fields.source === undefined && difficulty === undefined) topic.cards.push(forms.card);
  else {
    const shared = {
      hint: fields.hint,
      difficulty,
      source_file: fields.source,
      tags: fields.tags && listIn(fields.tags),
    };
    for (const content of forms.items) {
      const given = Object.entries({ ...shared, ...content }).filter(([, value]) => value !== undefined);
      const item = Object.fromEntries(given);
      const read = readItem(item);
      if ('problem' in read) skip(read.problem);
      else topic.items.push({ where, item });
    }
  }
}

/** The question both as a card and as bank items, or the reason that it cannot be read. */
function formsOf({ where, fields }: FlashCard): { card?: ForeignCard; items: RawItem[] } | string {
  const { q, a, hint, choices } = fields;
  if (q === undefined) return 'the card has no question; expected a line that starts with "Q:"';
  const type = typeOf(q, fields);
  const tags = listIn(fields.tags);
  if (type === 'cloze') {
    const parts = q.split(BLANK);
    const question = parts.map((part, at) => (at % 2 === 1 ? '____' : part)).join('');
    const answer = parts.filter((_, at) => at % 2 === 1).join(', ');
    return {
      card: { where, tags, form: 'cloze', pieces: piecesOf(parts, hint), extra: a },
      items: [{ type: 'fill_blank', question, answer, explanation: a }],
    };
  }
  if (a === undefined) return 'the card has no answer; expected a line that starts with "A:"';
  if (type === 'true_false') return { items: [{ type, question: q, answer: a }] };
  if (type === 'mcq') {
    const options = listIn(choices, choices?.includes('|') ? '|' : ',');
    return { items: [{ type: 'choice', question: q, options, answer: a }] };
  }
  const front = type === 'code_output' ? withFencedCode(q) : q;
  const back = type === 'code_output' && a.includes('\n') ? asCode(a) : a;
  const isReversible = /^(?:true|yes)$/i.test(fields.reversible ?? '');
  const items: RawItem[] = [{ type: 'subjective', question: front, answer: back }];
  // The reversed item gets no hint: the hint points to the answer, which is now the question.
  if (isReversible) items.push({ type: 'subjective', question: back, answer: front, hint: undefined });
  if (hint !== undefined) return { items };
  return { card: { where, tags, form: isReversible ? 'two-way' : 'one-way', front, back }, items };
}

function typeOf(question: string, { type, a, choices }: FlashCard['fields']): string {
  const stated = plainWord(type ?? '');
  if (stated === 'cloze') return BLANK.test(question) ? stated : 'qa';
  if (stated !== '') return stated;
  if (choices !== undefined) return 'mcq';
  // If the card has an answer, `{{ name }}` inside code is template syntax and not a cloze blank.
  return BLANK.test(a === undefined ? question : maskOf(question)) ? 'cloze' : 'qa';
}

/** Odd parts are the blanks. They are one question, as in flash. */
function piecesOf(parts: readonly string[], hint: string | undefined): ClozePiece[] {
  return parts
    .map((part, at) => (at % 2 === 0 ? part : { number: 1, answer: part, ...(at === 1 && hint && { hint }) }))
    .filter((piece) => piece !== '');
}

/** The first line asks, and the others are the code. */
function withFencedCode(question: string): string {
  const end = question.indexOf('\n');
  if (end < 0 || question.includes('```')) return question;
  return `${question.slice(0, end)}\n${asCode(question.slice(end).replace(/^\n+/, ''))}`;
}

function asCode(code: string): string {
  return code.includes('```') ? code : fenced(code);
}
