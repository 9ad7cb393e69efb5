import { LstackError } from '../../../core/errors.ts';
import { decodeForeign, nulFault } from '../../../markdown/encoding.ts';
import type { Source } from '../../format.ts';
import { loneBytes } from '../../source-files.ts';
import { refuseLargeText, refuseManyCells } from './limits.ts';

const LOST = '\uFFFD';

export const LOST_CHARACTERS =
  'its characters are in an unknown encoding. Save the file as UTF-8, or name it with --encoding';

interface TableText {
  text: string;
  /** Which encoding was guessed, if one was. */
  assumed: string[];
}

/** The table's text, with `\n` for every line end. */
export function tableText(source: Source, encoding: string | undefined): TableText {
  const bytes = loneBytes(source);
  if (bytes === null) throw new LstackError('usage', `${source.name} is not a file. Name the table itself.`);
  refuseLargeText(source.name, bytes.length);
  const { text, assumed } = decodeForeign(bytes, encoding);
  const fault = nulFault(text);
  if (fault !== null) {
    throw new LstackError('unreadable', `${source.name}: ${fault}. Save a workbook as .xlsx or "CSV UTF-8".`);
  }
  const said = assumed === null || encoding !== undefined ? [] : [`The file does not say its encoding. ${assumed}`];
  const lined = text.replace(/\r\n?/g, '\n');
  refuseManyCells(source.name, lined);
  return { text: lined, assumed: said };
}

export function hasLostCharacters(cells: readonly string[]): boolean {
  return cells.some((cell) => cell.includes(LOST));
}
