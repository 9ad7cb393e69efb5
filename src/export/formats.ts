import type { Export } from './format.ts';
import { ankiExport } from './formats/anki.ts';
import { apkgExport } from './formats/apkg/apkg.ts';
import { basesExport } from './formats/bases.ts';
import { canvasExport } from './formats/canvas.ts';
import { csvExport } from './formats/csv.ts';
import { historyExport } from './formats/history.ts';
import { sheetExport } from './formats/sheet.ts';

export const EXPORTS: readonly Export[] = [
  ankiExport,
  csvExport,
  historyExport,
  basesExport,
  canvasExport,
  sheetExport,
  apkgExport,
];
