import * as z from 'zod/mini';
import { openVault } from '../../vault/read/open.ts';
import { openSettings } from '../../vault/read/settings.ts';
import { action } from '../action.ts';

export const language = action(z.strictObject({}), (context) => openSettings(context).settings.language);

export const settings = action(z.strictObject({}), (context) => openSettings(context).settings);

/** How many notes every list leaves out, because they cannot be read. */
export const unreadableNotes = action(z.strictObject({}), (context) => openVault(context).tree.unreadable.length);

/** Gives the title of the node with an id, or else the id. */
export const titles = action(z.strictObject({}), (context) => {
  const { tree } = openVault(context);
  return (id: string): string => tree.get(id)?.title ?? id;
});
