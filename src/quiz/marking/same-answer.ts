const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const CHINESE_DIGITS = '零一二三四五六七八九';
const SUPERSCRIPTS = /[¹²³⁰ⁱ⁴-ⁿʰ-ʸˡ-ˣᴬ-ᵡᶜᶠᶻᶿ]+/g;
const SUBSCRIPTS = /[₀-₎ₐ-ₜᵢ-ᵪⱼ]+/g;
const WRAPPERS = ['$$', '$', '`', '**', '"'];

/** Whether two answers differ only in letter case, spacing, width, wrapping or the spelling of a number. */
export function sameAnswer(a: string, b: string): boolean {
  const plain = plainForm(a);
  return plain !== '' && plain === plainForm(b);
}

export function plainForm(text: string): string {
  const bare = bareForm(text);
  return numberOf(bare) ?? unspaced(bare);
}

/** Whether a text has these words in it. A number counts only whole: 1 is not in 10. */
export function mentions(text: string, words: string): boolean {
  const whole = bareForm(text);
  const number = numberOf(bareForm(words));
  if (number === null || /\p{Script=Han}/u.test(words)) return unspaced(whole).includes(unspaced(bareForm(words)));
  return (whole.match(/-?\d+(?:[.,]\d+)*|[a-z]+(?:-[a-z]+)?/g) ?? []).some((word) => numberOf(word) === number);
}

/** A space between digits is meaning: "1 2" is not "12". */
function unspaced(text: string): string {
  return text.replace(/(?<!\d) | (?!\d)/g, '');
}

function bareForm(text: string): string {
  // NFKC alone would turn 2² into 22.
  const flat = text
    .replace(SUPERSCRIPTS, (run) => (run.length > 1 ? `^{${run}}` : `^${run}`))
    .replace(SUBSCRIPTS, (run) => (run.length > 1 ? `_{${run}}` : `_${run}`))
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[−–]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, ' ');
  return withoutStop(unwrapped(withoutStop(flat.trim())));
}

function withoutStop(text: string): string {
  return text.length > 1 && /[^.][.。]$/.test(text.slice(-2)) ? text.slice(0, -1).trimEnd() : text;
}

function unwrapped(text: string): string {
  const wrapper = WRAPPERS.find(
    (mark) => text.length > 2 * mark.length && text.startsWith(mark) && text.endsWith(mark),
  );
  if (wrapper === undefined) return text;
  const inside = text.slice(wrapper.length, -wrapper.length);
  return inside.includes(wrapper) ? text : inside.trim();
}

/** In digits, worked as text so that long numbers keep every one of theirs. */
function numberOf(text: string): string | null {
  if (text.length > 60) return null;
  const [, sign = '', rest = ''] = /^(- ?|\+ ?|minus |negative |负)?(.*)$/.exec(text) ?? [];
  const size = digitsOf(rest) ?? inEnglish(rest) ?? inChinese(rest);
  if (size === null) return null;
  return sign === '' || sign.startsWith('+') || size === '0' ? size : `-${size}`;
}

function digitsOf(text: string): string | null {
  // Leading zeros stay as they are: 0010 may be a bit pattern.
  const match = /^(0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)?(?:\.(\d+))?$/.exec(text);
  if (match === null || text === '') return null;
  const whole = (match[1] ?? '0').replaceAll(',', '');
  const fraction = (match[2] ?? '').replace(/0+$/, '');
  return fraction === '' ? whole : `${whole}.${fraction}`;
}

function inEnglish(text: string): string | null {
  if (/^(one|a) hundred$/.test(text)) return '100';
  if (/^(one|a) thousand$/.test(text)) return '1000';
  if (UNITS.includes(text)) return String(UNITS.indexOf(text));
  const [ten = '', unit, ...more] = text.split(/[ -]/);
  const units = unit === undefined ? 0 : UNITS.indexOf(unit);
  if (!TENS.includes(ten) || more.length > 0 || units > 9 || (unit !== undefined && units < 1)) return null;
  return String((TENS.indexOf(ten) + 2) * 10 + units);
}

function inChinese(text: string): string | null {
  if (text === '两') return '2';
  if (text.length === 1 && CHINESE_DIGITS.includes(text)) return String(CHINESE_DIGITS.indexOf(text));
  const match = /^([一二三四五六七八九])?十([一二三四五六七八九])?$/.exec(text);
  if (match === null) return null;
  return String(CHINESE_DIGITS.indexOf(match[1] ?? '一') * 10 + CHINESE_DIGITS.indexOf(match[2] ?? '零'));
}
