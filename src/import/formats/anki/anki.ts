import type { Deck } from '../../deck.ts';
import type { Format } from '../../format.ts';

export const anki: Format = {
  name: 'anki',
  label: 'Anki package',
  recognises: ({ kind, name }): boolean => kind === 'file' && /\.(?:apkg|colpkg)(?:\.zip)?$/i.test(name),
  read: async (source, reading): Promise<Deck> => (await import('./read.ts')).readPackage(source, reading),
};
