import { piecesOfCell } from '../../../export/cloze-marks.ts';
import { isHeader } from './columns.ts';
import { rowsOf, SEPARATORS, separatorOf } from './rows.ts';

const NAMES: Readonly<Record<string, string>> = { tab: '\t', comma: ',', semicolon: ';', pipe: '|', space: ' ' };
const SNIFFED_CHARACTERS = 64 * 1024;
const LINES_SEARCHED = 5;
/** A run of signs, a sign between spaces, or a sign that words do not hold. A hyphen or a slash alone is part of a word. */
const OWN_SEPARATOR = /[-–—=<>:;|~#@*+_/\\^&%→]{2,}| [-–—=:/|~>*#@→] |[:：] ?|[=~@#—→，；]/g;

/** The separator that a flag names. */
export function namedSeparator(given: string): string {
  return NAMES[given.toLowerCase()] ?? given.replaceAll('\\t', '\t').replaceAll('\\n', '\n');
}

/** Whether spreadsheets write this separator, so that a cell in quotes may hold it. */
export function isSpreadsheetSeparator(separator: string): boolean {
  return SEPARATORS.includes(separator);
}

/** A spreadsheet's separator if the text is plainly a table. Else it may be one that the list's author chose. */
export function guessSeparator(text: string): { separator: string; assumed: string[] } {
  const sample = text.slice(0, SNIFFED_CHARACTERS);
  const usual = separatorOf(sample, isHeader);
  const rows = rowsOf(sample, usual);
  const cut = rows.filter(({ cells }) => cells.length > 1);
  const lines = rows.map(({ cells }) => cells.join(usual).trim());
  const holding = (own: string): number =>
    lines.filter((line) => line.indexOf(own) > 0 && !line.endsWith(own) && !piecesOfCell(line)).length;
  const candidates = new Set(
    lines
      .slice(0, LINES_SEARCHED)
      .flatMap((line) => line.match(OWN_SEPARATOR) ?? [])
      .slice(0, 50),
  );
  const [own] = [...candidates].sort((a, b) => holding(b) - holding(a) || b.trim().length - a.trim().length);
  const hasHeader = cut.slice(0, 4).some(({ cells }) => isHeader(cells) && !cells.includes(''));
  const isTabbed = usual === '\t' && cut.length > 0;
  if (own === undefined || hasHeader || isTabbed || holding(own) < cut.length || holding(own) * 3 < lines.length) {
    return { separator: usual, assumed: [] };
  }
  const isTable =
    !own.includes(usual) &&
    cut.length === holding(own) &&
    (/(?:^|\n)"|[,;|]"/.test(sample) ||
      cut.every(
        ({ cells }) => cells.length === cut[0]?.cells.length && !cells.slice(1).some((cell) => cell.startsWith(' ')),
      ));
  const [separator, other] = (isTable ? [usual, own] : [own, usual]).map((one) => JSON.stringify(one));
  const rival = cut.length === holding(own) && !own.includes(usual) ? `, though ${other} is on as many lines` : '';
  const said = `Questions and answers were parted at ${separator}${rival}. If that is wrong, give --separator.`;
  return { separator: isTable ? usual : own, assumed: [said] };
}
