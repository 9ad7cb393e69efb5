import * as z from 'zod/mini';
import { fromUtf8 } from '../core/bytes.ts';
import { parseJson } from '../core/json.ts';
import { damaged, ownFile } from './installation.ts';

const PACK = 'cmaps.json';

let maps: Record<string, string> | undefined;

/** One of Adobe's character maps, from the pack that the build puts in lib/. */
export function characterMap(name: string): Uint8Array | null {
  maps ??= z.record(z.string(), z.string()).safeParse(parseJson(fromUtf8(ownFile(PACK)))).data;
  if (maps === undefined) throw damaged(PACK);
  const base64 = maps[name];
  return base64 === undefined ? null : new Uint8Array(Buffer.from(base64, 'base64'));
}
