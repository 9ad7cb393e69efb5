import { anki } from '../../../src/import/formats/anki/anki.ts';
import { DEFAULT_CARD_SYNTAX } from '../../../src/markdown/cards/syntax.ts';
import { fileSource } from '../source.ts';
import { packageOf } from './package.mjs';

export async function readBytes(bytes: Uint8Array) {
  const deck = await anki.read(fileSource('My cards.apkg', bytes), { syntax: DEFAULT_CARD_SYNTAX, progress() {} });
  return { ...deck, cards: deck.topics.flatMap(({ cards }) => cards) };
}

export const read = (notes, options = {}) => readBytes(packageOf(notes, options));
