import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { VERSION } from '../core/version.ts';
import type { LastingEvent } from '../progress/history.ts';
import { TOTALS_LAYOUT, type Totals } from '../progress/totals.ts';
import { attempt, ifWritable } from './disk.ts';
import { STATE_FOLDER } from './guard.ts';
import { withLock } from './lock.ts';
import { writeFile } from './write.ts';

export const CHECKPOINT_PATH = `${STATE_FOLDER}/totals.bin`;
const CHECKSUM_BYTES = 32;

/** The totals of the older evidence files. Losing it costs only time. */
export interface Checkpoint {
  totals: Totals;
  /** The files that it covers, and a hash of their stamps. */
  names: string[];
  stamps: string;
  /** The day and time of its latest event. Every event of another file must be later. */
  through: string;
  /** Its own events that can correct those of other files. */
  outward: LastingEvent[];
  /** The events of other files that can correct its own, as JSON. The totals hold for just these. */
  inward: string;
}

/** Null if there is none, or it is damaged, or another release wrote it. */
export function loadCheckpoint(root: string): Checkpoint | null {
  let bytes = Buffer.of();
  attempt(() => {
    bytes = fs.readFileSync(join(root, CHECKPOINT_PATH));
  });
  const content = bytes.subarray(CHECKSUM_BYTES);
  return content.length > 0 && checksumOf(content).equals(bytes.subarray(0, CHECKSUM_BYTES))
    ? deserialize(content)
    : null;
}

export function saveCheckpoint(root: string, checkpoint: Checkpoint): void {
  const content = serialize(checkpoint);
  ifWritable(() => writeFile(root, CHECKPOINT_PATH, Buffer.concat([checksumOf(content), content])));
}

/** Now, in the milliseconds and to the tick of the disk's own clock. Null if the vault cannot be written to. */
export function diskTime(root: string): number | null {
  return ifWritable(() => withLock(root, () => fs.statSync(join(root, STATE_FOLDER, 'lock')).ctimeMs));
}

function checksumOf(content: Uint8Array): Buffer {
  return createHash('sha256').update(`${VERSION} ${TOTALS_LAYOUT} ${process.versions.v8}`).update(content).digest();
}
