import { randomBytes } from 'node:crypto';
import * as z from 'zod/mini';
import { hashOf } from '../../core/digest.ts';
import { LstackError } from '../../core/errors.ts';
import { type Day, isDay } from '../../core/model/day.ts';
import { parseJson } from '../../vault/disk.ts';
import { STATE_FOLDER } from '../../vault/guard.ts';
import { readText } from '../../vault/read/files.ts';
import { openMoment } from '../../vault/read/settings.ts';
import { writeFile } from '../../vault/write/file.ts';
import { withLock } from '../../vault/write/lock.ts';
import { action } from '../action.ts';

const DEVICES_FILE = `${STATE_FOLDER}/paired.json`;
const ID_LENGTH = 8;

/** Only the hash of a session's secret is kept, so that a copy of the vault opens nothing. */
const storedSchema = z.array(z.object({ hash: z.string(), name: z.string(), paired: z.custom<Day>(isDay) }));
type Stored = z.infer<typeof storedSchema>[number];

/** A browser that may use `serve --lan`. */
export interface Device {
  id: string;
  name: string;
  paired: Day;
}

export const devices = action(z.strictObject({}), ({ root }): Device[] => stored(root).map(deviceOf));

/** Null for a secret that was never given out, or was revoked. */
export const deviceWith = action(z.strictObject({ secret: z.string() }), ({ root }, { secret }): Device | null => {
  const found = stored(root).find(({ hash }) => hash === hashOf(secret));
  return found ? deviceOf(found) : null;
});

export const pair = action(z.strictObject({ name: z.string() }), (context, { name }): { secret: string } => {
  const secret = randomBytes(32).toString('base64url');
  change(context.root, (all) => [...all, { hash: hashOf(secret), name, paired: openMoment(context).today }]);
  return { secret };
});

/** Without a device, all of them. */
export const unpair = action(z.strictObject({ device: z.optional(z.string()) }), ({ root }, { device }) => {
  const unpaired = stored(root)
    .map(deviceOf)
    .filter(({ id }) => device === undefined || id === device);
  if (device !== undefined && unpaired.length === 0) throw new LstackError('not_found', 'That device is not paired.');
  change(root, (all) => all.filter((one) => !unpaired.some(({ id }) => id === deviceOf(one).id)));
  return { unpaired };
});

function deviceOf({ hash, name, paired }: Stored): Device {
  return { id: hash.slice(0, ID_LENGTH), name, paired };
}

/** A damaged file pairs nobody. */
function stored(root: string): Stored[] {
  return storedSchema.safeParse(parseJson(readText(root, DEVICES_FILE) ?? '')).data ?? [];
}

function change(root: string, edit: (all: Stored[]) => Stored[]): void {
  withLock(root, () => writeFile(root, DEVICES_FILE, JSON.stringify(edit(stored(root))), { durable: true }));
}
