import fs from 'node:fs';
import { folder } from '../vault.ts';

export const FORMAT_1 = 'test/fixtures/format-1';

/** A copy of the frozen vault, minutes after its last answer. */
export function thawed() {
  const v = folder();
  fs.cpSync(FORMAT_1, v.root, { recursive: true });
  v.setDay('2026-03-09', '09:30');
  return v;
}
