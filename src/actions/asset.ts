import * as z from 'zod/mini';
import { LstackError } from '../core/errors.ts';
import { type AssetFile, assetFile } from '../vault/asset-file.ts';
import { action } from './action.ts';

/** A closed file gets the same reply as a missing one. */
export const asset = action(z.strictObject({ path: z.string() }), ({ root }, { path }): AssetFile => {
  const found = assetFile(root, path);
  if (found === null) throw new LstackError('not_found', `The vault has no picture, recording or PDF at ${path}.`);
  return found;
});
