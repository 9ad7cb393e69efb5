const ONES = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];

/** The number, letter or numeral of an item in an `<ol>`. A question's options may refer to it: "I and III". */
export function listLabel(number: number, { type = '', style = '' }: Readonly<Record<string, string>>): string {
  const [, letterCase, kind] = /list-style(?:-type)?\s*:\s*(lower|upper)-(alpha|latin|roman)/.exec(style) ?? [];
  const isRoman = kind ? kind === 'roman' : /^i$/i.test(type);
  if (!(kind || /^[ai]$/i.test(type)) || number < 1 || number > 26) return String(number);
  const label = isRoman ? 'x'.repeat(Math.floor(number / 10)) + ONES[number % 10] : String.fromCharCode(96 + number);
  return (kind ? letterCase === 'upper' : /^[AI]$/.test(type)) ? label.toUpperCase() : label;
}
