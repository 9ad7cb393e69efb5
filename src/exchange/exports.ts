import type { Export } from './export.ts';
import { ankiExport } from './exports/anki.ts';
import { basesExport } from './exports/bases.ts';
import { canvasExport } from './exports/canvas.ts';
import { csvExport } from './exports/csv.ts';
import { historyExport } from './exports/history.ts';

export const EXPORTS: readonly Export[] = [ankiExport, csvExport, historyExport, basesExport, canvasExport];
