import type { Format } from '../format.ts';
import { NOTE } from '../source-files.ts';

export const obsidian: Format = {
  name: 'obsidian',
  label: 'Obsidian notes',
  recognises: ({ files }) => files.some((file) => NOTE.test(file)),
  read: async (source, reading) => (await import('./obsidian/read.ts')).readNotes(source, reading),
};
