import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import { listMaterial, MATERIAL_FOLDERS, REPLY_LENGTH, readMaterial } from '../../vault/read/study-material.ts';
import { action } from '../action.ts';

export interface Page {
  path: string;
  /** Null for a picture. */
  text: string | null;
  next_offset: number | null;
  image?: { mimeType: string; base64: string };
}

export const listFiles = action(
  z.strictObject({ folder: z.optional(z.enum(MATERIAL_FOLDERS)).check(z.describe('Default: sources.')) }),
  ({ store }, { folder = 'sources' }) => ({ files: listMaterial(store, folder).sort() }),
);

export const readFile = action(
  z.strictObject({
    path: z.string().check(z.describe("From the vault's folder, such as sources/week-1.md or a figure's `path`.")),
    offset: z.optional(z.int().check(z.gte(0))).check(z.describe("To read on: the last reply's `next_offset`.")),
  }),
  ({ store }, { path, offset = 0 }): Page => {
    const material = readMaterial(store, path);
    if (material === null) throw new LstackError('not_found', `There is no file ${path}. See \`list_files\`.`);
    if (!('text' in material)) return { path, text: null, next_offset: null, image: material };
    const { text } = material;
    // A page never ends between the two halves of a character.
    const end = offset + REPLY_LENGTH + ((text.codePointAt(offset + REPLY_LENGTH - 1) ?? 0) > 0xffff ? 1 : 0);
    return { path, text: text.slice(offset, end), next_offset: end < text.length ? end : null };
  },
);
