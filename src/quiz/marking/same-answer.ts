import { rubySpellings } from '../../markdown/cards/ruby.ts';
import { withoutSpeech } from '../../markdown/cards/speech.ts';
import { differsInOrdinaryCase } from './letter-case.ts';
import { numberOf } from './numbers.ts';
import { mentions, normalizeUnicode, unspaced, withPlainSigns } from './plain-form.ts';
import { visible, withoutInvisible } from './visible.ts';

/** Characters. A longer answer matches only as it stands. */
const LONGEST_FORGIVEN = 2000;
const MARKUP_IS_ASKED = /\b(?:markdown|italic\w*|bold|wikilinks?|glob|wildcards?)\b|斜体|加粗|通配符/i;
const SPELLING_IS_ASKED =
  /\b(?:words?|spell\w*|written|write out|digits|figures|numerals?|english|chinese|translat\w*|decimals?|version|binary)\b|英[文语]|[中汉][文字]|单词|拼写|翻译|阿拉伯|小数|有效数字|版本/i;
const FLAG = /(?:^|\s)--?[a-z]/i;
const FENCED = /^(`{3,}|~{3,})[^\n]*\n([\s\S]*)\n\1$/;
/** NFKC would make ℝ an R. */
const NOT_MATH_LETTERS = /[^ℂℍℕℙℚℝℤ\u{1d400}-\u{1d7ff}]+/gu;

/**
 * Whether what was typed is surely the key. Markup, width, a full stop, and letter case, spacing and the spelling of
 * a number are forgiven only where they cannot be what the prompt asks about.
 */
export function sameAnswer(typed: string, key: string, prompt = ''): boolean {
  if (sameCode(typed, key)) return true;
  const spellings = rubySpellings(key);
  if (spellings[0] !== key) {
    // A spelling that the prompt shows is not what it asks for: beside 本, the answer is ほん.
    const shown = rubySpellings(withoutSpeech(prompt)).map(looseForm);
    const isAsked = (spelling: string): boolean => !shown.some((text) => text.includes(looseForm(spelling)));
    return spellings.some((spelling) => sameAnswer(typed, spelling, prompt) && isAsked(spelling));
  }
  if (Math.max(typed.length, key.length) > LONGEST_FORGIVEN || FENCED.test(key.trim())) return false;
  const shown = visible(key);
  const { code, math } = shown;
  if (MARKUP_IS_ASKED.test(prompt) && code.length === 0 && shown.text !== withoutInvisible(key).trim()) return false;
  const isCommand = code.includes(shown.text) || (math.length === 0 && FLAG.test(shown.text));
  const isFormula = math.includes(shown.text) || /^[OoΘΩ]\(/.test(shown.text);
  const spaced = isFormula ? unspaced : code.length > 0 ? (text: string): string => text : evenlySpaced;
  const wanted = isCommand ? flat(shown.text) : bare(shown.text);
  return [withoutInvisible(typed), visible(typed).text].some((text) => {
    const given = isCommand ? flat(text) : bare(text);
    if (given === '' || given === wanted) return given !== '';
    if (isCommand || repeatsPrompt(given, wanted, prompt)) return false;
    const [a, b] = [spaced(given), spaced(wanted)];
    return a === b || sameNumber(given, wanted, prompt) || differsInOrdinaryCase(a, b, [...code, ...math], prompt);
  });
}

/** In code and its output, letter case, spacing and `1.0` against `1` are meaning. */
export function sameCode(typed: string, key: string): boolean {
  const lines = (text: string): string => {
    const whole = withoutInvisible(text).trim();
    const code = FENCED.exec(whole)?.[2] ?? /^`([^`]+)`$/.exec(whole)?.[1] ?? whole;
    return code
      .trim()
      .split('\n')
      .map((line) => line.trimEnd())
      .join('\n');
  };
  const given = lines(typed);
  return given !== '' && given === lines(key);
}

/** For telling how near two answers are, never for marking. */
export function looseForm(markdown: string): string {
  return evenlySpaced(bare(visible(markdown).text)).toLowerCase();
}

function flat(text: string): string {
  return withPlainSigns(text.replace(NOT_MATH_LETTERS, normalizeUnicode)).replace(/\s+/g, ' ').trim();
}

/** Without quotes around it or a full stop after it. The dot of `git add .` is no full stop. */
function bare(text: string): string {
  const withoutStop = (rest: string): string => rest.replace(/(?<=[^. /])\.$|(?<=.)。$/, '');
  return withoutStop(withoutStop(flat(text)).replace(/^"([^"]+)"$/, '$1'));
}

/** Drops the spaces that carry no meaning. Those of `a part`, `1 2` and `cd ..` stay. */
function evenlySpaced(text: string): string {
  return text
    .replace(/ ([-+*/=<>×÷·±≤≥≠→^]|[<>=!]=|->) /g, '$1')
    .replace(/(?<=[([{;]|\D[,:]) | (?=[)\]},;:!?%])|(?<=[,:]) (?=\D)|(?<=\d) (?=[\p{L}°])/gu, '')
    .replace(
      /(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。]) | (?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/gu,
      '',
    )
    .replace(/(?<=\d)(?=\p{sc=Latin})/gu, ' ');
}

/** "Correct this: paris" is not answered by `paris`. A prompt that offers alternatives is answered by one. */
function repeatsPrompt(given: string, key: string, prompt: string): boolean {
  const words = (text: string): string => ` ${text.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim()} `;
  const asked = words(flat(prompt));
  return asked.includes(words(given)) && !asked.includes(words(key)) && !/ or |还是/.test(asked);
}

function sameNumber(given: string, key: string, prompt: string): boolean {
  const number = numberOf(key.toLowerCase());
  if (number === null || number !== numberOf(given.toLowerCase())) return false;
  // A trailing zero in the key is significant: 3.10 may be a version, and is not 3.1.
  if (/\.\d*0$/.test(key) || SPELLING_IS_ASKED.test(prompt)) return false;
  if (!/\d/.test(given) && !/\d/.test(key)) return /[a-z]/i.test(given) === /[a-z]/i.test(key);
  const inChinese = prompt.match(/[零一二两三四五六七八九十]+/g) ?? [];
  return !mentions(prompt, number) && !inChinese.some((word) => numberOf(word) === number);
}
