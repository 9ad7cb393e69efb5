import { LstackError } from '../../../core/errors.ts';
import type { Skipped } from '../../../core/model/finding.ts';
import { nulFault } from '../../../markdown/encoding.ts';
import type { PropertyValue } from '../../../markdown/frontmatter/edit.ts';
import type { Deck, Topic } from '../../deck.ts';
import type { Format, Source } from '../../format.ts';
import { requiredText, stemOf, textIn } from '../../source-files.ts';
import { addQuestion, type DeckFile, listIn, parseDeck } from './questions.ts';

export const flash: Format = {
  name: 'flash',
  label: 'flash deck',
  recognises,
  read: async (source) => readDecks(source),
};

/** A stray deck in a folder of notes must not make the whole folder count as flash decks. */
function recognises({ files }: Source): boolean {
  const decks = files.filter((file) => /\.fc$/i.test(file)).length;
  const notes = files.filter((file) => /(?<!readme|license|changelog|contributing)\.md$/i.test(file)).length;
  return decks > 0 && decks >= notes;
}

const DECK = /\.fc$/i;
const STATE = /\.fc\.state$/i;
const SCHEDULES = "flash's schedules are not imported, so its cards start as new";

function readDecks(source: Source): Deck {
  const isOne = source.kind === 'file';
  const skipped: Skipped[] = [];
  const topics: Topic[] = [];
  let title = source.name;
  for (const file of source.files) {
    if (!isOne && !DECK.test(file)) {
      skipped.push({ where: file, why: STATE.test(file) ? SCHEDULES : 'it is not a flash deck' });
      continue;
    }
    const text = isOne ? requiredText(source, file) : textIn(source, file);
    const fault = nulFault(text ?? '');
    if (text === null || fault !== null) {
      skipped.push({ where: file, why: fault ?? 'it cannot be read' });
      continue;
    }
    const deck = parseDeck(file, text, skipped);
    if (deck.cards.length === 0) {
      skipped.push({ where: file, why: 'it holds no cards' });
      continue;
    }
    const name = deck.header.get('deck') || stemOf(file);
    const path = isOne ? [] : [...file.split('/').slice(0, -1), name];
    const topic: Topic = { path, properties: propertiesOf(file, deck, skipped), cards: [], items: [] };
    for (const card of deck.cards) addQuestion(topic, card, skipped);
    topics.push(topic);
    if (!isOne) continue;
    title = name;
    if (source.read(`${file}.state`) !== null) skipped.push({ where: `${file}.state`, why: SCHEDULES });
  }
  if (topics.length === 0) {
    throw new LstackError(
      'unreadable',
      `${source.name} holds no flash cards. Expected "Q:" and "A:" lines in a .fc file.`,
    );
  }
  return { title, topics, media: [], skipped };
}

function propertiesOf(file: string, { header }: DeckFile, skipped: Skipped[]): Record<string, PropertyValue> {
  const properties: Record<string, PropertyValue> = {};
  for (const [key, value] of header) {
    if (key === 'deck' || value === '') continue;
    if (key === 'tags') properties.tags = listIn(value).map((tag) => tag.replace(/\s+/g, '-'));
    else if (key === 'created') properties.created = value;
    else skipped.push({ where: file, why: `"@${key} ${value}" is no header of flash` });
  }
  return properties;
}
