import type { Sides } from '../changes/new-cards.ts';
import { LstackError } from '../core/errors.ts';
import { isRawItem, type RawItem, textOf } from '../quiz/item.ts';

/** A card may well begin with a bracket or a brace, but not in these ways. */
const LOOKS_LIKE_JSON = /^\s*(?:\[\s*(?:\{\s*["'}]|\]\s*$)|\{\s*"\w+"\s*:)/;

/** The sides of each card if the text is JSON, else the text itself. */
export function cardsIn(text: string): string | Sides[] {
  if (!LOOKS_LIKE_JSON.test(text)) return text;
  return itemsIn(text).map((item, index) => {
    const [front, back] = [textOf(item.front), textOf(item.back)];
    if (front !== undefined && back !== undefined) return { front, back };
    throw new LstackError('refused', `Card ${index + 1} lacks a side. Write it as {"front": "…", "back": "…"}.`);
  });
}

/** One JSON object, or a list of them. */
export function itemsIn(json: string): RawItem[] {
  const items = [parsed(json)].flat();
  if (items.length === 0) throw new LstackError('usage', 'There is nothing to add: the list is empty.');
  return items.map((item, index) => {
    if (isRawItem(item)) return item;
    throw new LstackError('usage', `Item ${index + 1} is not a JSON object. Give a list such as [{…}, {…}].`);
  });
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json.trim());
  } catch (error) {
    const why = error instanceof Error ? error.message.replace(/\s+/g, ' ') : 'it cannot be parsed';
    throw new LstackError('usage', `The text is not JSON (${why}). In JSON a backslash is written twice.`);
  }
}
