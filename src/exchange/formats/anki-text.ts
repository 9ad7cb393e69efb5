import { decode } from '../../markdown/encoding.ts';
import type { Format, Source } from '../format.ts';
import { HTML, headerOf } from './anki-text/header.ts';

const SNIFFED_BYTES = 16 * 1024;

export const ankiText: Format = {
  name: 'anki-text',
  label: 'Anki text export',
  recognises,
  read: async (source, reading) => (await import('./anki-text/read.ts')).readAnkiText(source, reading),
};

/** Older exports have no header. Unless they hold HTML, they are tables like any other. */
function recognises({ kind, name, read }: Source): boolean {
  const bytes = kind === 'file' && /\.(?:txt|tsv|csv|tab)$/i.test(name) ? read(name) : null;
  if (bytes === null) return false;
  const start = decode(bytes.subarray(0, SNIFFED_BYTES)).text.replace(/\r\n?/g, '\n');
  if (headerOf(start).values.size > 0) return true;
  return /\.txt$/i.test(name) && /^.*\t/.test(start) && !/^(?:front|question|term)\t/i.test(start) && HTML.test(start);
}
