import type { Export } from '../../format.ts';

export const apkgExport = {
  name: 'apkg',
  extensions: ['.apkg'],
  unit: 'note',
  advice:
    'In Anki, choose File > Import, and turn on "Import any learning progress". A card that Anki already has keeps the schedule that it has there.',
  // SQLite is large, and no other export needs it.
  pack: async (source) => (await import('./write.ts')).writePackage(source),
} satisfies Export;
