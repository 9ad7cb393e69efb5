import type { Format } from '../format.ts';
import type { Haul } from '../haul.ts';

export const anki: Format = {
  name: 'anki',
  label: 'Anki package',
  recognises: ({ kind, name }): boolean => kind === 'file' && /\.(?:apkg|colpkg)(?:\.zip)?$/i.test(name),
  read: async (source, reading): Promise<Haul> => (await import('./anki/read.ts')).readPackage(source, reading),
};
