import type { Format } from '../format.ts';

export const obsidian: Format = {
  name: 'obsidian',
  label: 'Obsidian notes',
  recognises: ({ files }) => files.some((file) => /\.(?:md|markdown)$/i.test(file)),
  read: async (source, reading) => (await import('./obsidian/read.ts')).readNotes(source, reading),
};
