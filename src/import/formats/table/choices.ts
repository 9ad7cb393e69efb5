import { letterOf } from '../../../quiz/marking/choice.ts';

/** A row's options and what its answer column says. */
export interface RowChoice {
  options: readonly string[];
  key: string;
}

const NAMED_PLACE = /^(?:option|choice|answer)[ _-]?(?=[a-h\d]$)/i;

/** Options that share one cell. */
export function optionsInCell(cell: string): string[] {
  const separator = ['\n', '|', ';', ','].find((one) => cell.includes(one)) ?? '\n';
  const options = cell.split(separator).map((option) => option.trim());
  const label = /^\(?[a-h][.)] +/i;
  return options.every((option) => label.test(option)) ? options.map((option) => option.replace(label, '')) : options;
}

/** Reads a table's answer column. "2" can mean the second option or the option "2", so all rows decide together. */
export function keyReader(rows: readonly RowChoice[]): { read: (row: RowChoice) => string; assumed: string[] } {
  const choices = rows.filter(({ options, key }) => options.some(Boolean) && key !== '');
  const numbersIn = (key: string): number[] => key.replace(NAMED_PLACE, '').split(/[,;]/).map(Number);
  const first = choices.some(({ key }) => numbersIn(key).includes(0)) ? 0 : 1;
  const placesOf = ({ key }: RowChoice): number[] => numbersIn(key).map((number) => number - first);
  const arePlaces = choices.length > 0 && choices.every((row) => placesOf(row).every((place) => row.options[place]));
  const areTexts = choices.every(({ options, key }) => options.includes(key));
  const asWritten = ({ key, options }: RowChoice): string =>
    options.some(Boolean) ? key.replace(NAMED_PLACE, '') : key;
  if (!arePlaces) return { read: asWritten, assumed: [] };
  const reading = areTexts ? "an option's text" : `an option's place, counted from ${first}`;
  const assumed = [
    `Each answer is a number, and was read as ${reading}. If that is wrong, write the options' letters there.`,
  ];
  const asLetters = (row: RowChoice): string => {
    const [only = 0, ...more] = placesOf(row);
    if (!row.options[only]) return row.key;
    return more.length === 0
      ? `${letterOf(only)}. ${row.options[only]}`
      : `${[only, ...more].map(letterOf).join(', ')})`;
  };
  return { read: areTexts ? asWritten : asLetters, assumed };
}
