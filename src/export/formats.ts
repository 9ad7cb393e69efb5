import type { Export } from './format.ts';
import { ankiExport } from './formats/anki.ts';
import { basesExport } from './formats/bases.ts';
import { canvasExport } from './formats/canvas.ts';
import { csvExport } from './formats/csv.ts';
import { historyExport } from './formats/history.ts';

export const EXPORTS: readonly Export[] = [ankiExport, csvExport, historyExport, basesExport, canvasExport];
