import type { Format, Source } from '../format.ts';

export const flash: Format = {
  name: 'flash',
  label: 'flash deck',
  recognises,
  read: async (source) => (await import('./flash/read.ts')).readDecks(source),
};

/** A deck that strayed into a folder of notes does not make that a folder of decks. */
function recognises({ files }: Source): boolean {
  const decks = files.filter((file) => /\.fc$/i.test(file)).length;
  const notes = files.filter((file) => /(?<!readme|license|changelog|contributing)\.md$/i.test(file)).length;
  return decks > 0 && decks >= notes;
}
