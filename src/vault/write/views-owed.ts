import fs from 'node:fs';
import { join } from 'node:path';
import { type Day, isDay } from '../../core/model/day.ts';
import { attempt, bytesAt } from '../disk.ts';
import { Guard, STATE_FOLDER } from '../guard.ts';

/** An apply or an undo writes its day here with its other files. It stays until the views have followed. */
export const VIEWS_OWED_PATH = `${STATE_FOLDER}/views-owed`;

/** The day of a write whose views are not yet rebuilt, if there is one. */
export function viewsOwedFor(root: string): Day | null {
  let day = '';
  attempt(() => {
    day = bytesAt(join(root, VIEWS_OWED_PATH))?.toString() ?? '';
  });
  return isDay(day) ? day : null;
}

export function settleViewsOwed(root: string): void {
  attempt(() => fs.rmSync(new Guard(root).locate(VIEWS_OWED_PATH), { force: true }));
}
