const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const CHINESE_DIGITS = '零一二三四五六七八九';

/** The number in digits. It is handled as text, so that a long number loses no digit. */
export function numberOf(text: string): string | null {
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
