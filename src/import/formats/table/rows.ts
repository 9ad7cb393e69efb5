import { parse } from 'csv-parse/sync';
import type { Deck, ForeignCard, Topic } from '../../deck.ts';
import { takingTurns } from '../../deck.ts';

export interface Row {
  line: number;
  cells: string[];
}

/** A tie goes to the earlier one. */
export const SEPARATORS = ['\t', ';', ',', '|'];
const SNIFFED_CHARACTERS = 64 * 1024;

/** The rows that hold anything. `text` has only line feeds, and begins on `firstLine` of its file. */
export function rowsOf(text: string, separator: string, firstLine = 1): Row[] {
  const records = parse(escapeStrayQuotes(text, separator).text, {
    delimiter: separator,
    record_delimiter: '\n',
    relax_column_count: true,
  });
  let next = firstLine;
  return records.flatMap((cells) => {
    const line = next;
    next += cells.join('').split('\n').length;
    return cells.some((cell) => cell.trim() !== '') ? [{ line, cells }] : [];
  });
}

/** Picks the separator that gives most rows of equal width. It scores less if a space follows or it splits quotes. */
export function separatorOf(text: string, isHeader: (cells: readonly string[]) => boolean = () => false): string {
  const sample = text.slice(0, SNIFFED_CHARACTERS);
  const scores = SEPARATORS.map((separator) => {
    const all = rowsOf(sample, separator);
    const rows = all.filter(({ cells }) => cells.length > 1);
    const widths = new Map<number, number>();
    for (const { cells } of rows) widths.set(cells.length, (widths.get(cells.length) ?? 0) + 1);
    const spaced = rows.filter(({ cells }) => cells.slice(1).some((cell) => cell.startsWith(' '))).length;
    const strays = Math.min(rows.length, escapeStrayQuotes(sample, separator).strays);
    const score = rows.length + Math.max(0, ...widths.values()) - (spaced + strays) / 2;
    // Only the first rows can be a header; further down, a match is more likely a wrongly split card.
    const header = rows.slice(0, 4).find(({ cells }) => isHeader(cells));
    return (separator === '\t' ? score * 2 : score) + (header ? (4 * all.length) / (all.indexOf(header) + 1) : 0);
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',';
}

/**
 * Makes text of every quote that does not enclose a whole cell. The parser's own leniency would let a stray opening
 * quote swallow the rows below it.
 */
function escapeStrayQuotes(text: string, separator: string): { text: string; strays: number } {
  let strays = 0;
  if (!text.includes('"')) return { text, strays };
  const end = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}\\n`;
  const padding = separator === ' ' ? '' : ' *';
  const cell = new RegExp(`${padding}("[^"]*(?:""[^"]*)*")${padding}(?![^${end}])|[^${end}]+`, 'g');
  const whole = text.replace(cell, (bare, quoted?: string) => {
    if (quoted !== undefined || !bare.includes('"')) return quoted ?? bare;
    strays += 1;
    return `"${bare.replaceAll('"', '""')}"`;
  });
  return { text: whole, strays };
}

export interface CardInDeck {
  /** Titles from the top down. */
  deck: string[];
  card: ForeignCard;
}

export function deckPath(name: string): string[] {
  return name
    .normalize()
    .split('::')
    .map((title) => title.replace(/\s+/g, ' ').trim())
    .filter((title) => title !== '');
}

/** An export parts its tags by spaces, as one of Anki's can hold a comma. */
export function tagList(cell: string, isExport = false): string[] {
  const tags = cell.split(isExport ? /[,;]?\s+/ : /[,;]/.test(cell) ? /[,;]/ : /\s+/);
  return tags.map((tag) => tag.trim().replace(/\s+/g, '-')).filter((tag) => tag !== '');
}

/** The import is named after the deck that holds every card, if there is one, and else after the file. */
export function topicsOf(filed: readonly CardInDeck[], fileTitle: string): Pick<Deck, 'title' | 'topics'> {
  const top = filed[0]?.deck[0];
  const isShared = top !== undefined && filed.every(({ deck }) => deck[0] === top);
  const topics = new Map<string, Topic>();
  for (const { deck, card } of filed) {
    const path = isShared ? deck.slice(1) : deck;
    const key = path.join('\n').toLowerCase();
    const topic = topics.get(key) ?? { path, cards: [], items: [] };
    topics.set(key, topic);
    topic.cards.push(card);
  }
  return {
    title: isShared && top !== 'Default' ? top : fileTitle,
    topics: isShared ? [...topics.values()] : takingTurns([...topics.values()]),
  };
}
