import { posix } from 'node:path';
import { LstackError } from '../core/errors.ts';
import { decode } from '../markdown/encoding.ts';
import type { Source } from './format.ts';
import type { Media } from './haul.ts';

export const NOTE = /\.(?:md|markdown)$/i;

/** A file's name without its folders and extension. "Chapter 1.2" has no extension. */
export function stemOf(file: string): string {
  return posix.basename(file).replace(/(?<=.)\.[a-z]+$/i, '');
}

/** Null for a folder. */
export function loneBytes({ kind, name, read }: Source): Uint8Array | null {
  return kind === 'file' ? read(name) : null;
}

/** Decoded, with `\n` for every line end. Null if there is no such file. */
export function textIn(source: Source, file: string): string | null {
  const bytes = source.read(file);
  return bytes === null ? null : decode(bytes).text.replace(/\r\n?/g, '\n');
}

/** As `textIn`, for a file without which the import cannot go on. */
export function requiredText(source: Source, file: string): string {
  const text = textIn(source, file);
  if (text === null) throw new LstackError('unreadable', `${file} cannot be read. Check it, then import again.`);
  return text;
}

/** The file is read only when its bytes are wanted. */
export function mediaIn(source: Source, name: string): Media {
  return { name, bytes: () => source.read(name) ?? new Uint8Array() };
}
