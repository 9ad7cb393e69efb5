import type { Question } from '../../core/model/question.ts';
import { plainForm } from './plain-form.ts';
import { looseForm, sameAnswer, sameCode } from './same-answer.ts';
import { withoutInvisible } from './visible.ts';

const LABEL = /^\s*(?:[-*+]\s+)?[(（]?([A-Za-zＡ-Ｚａ-ｚ])\s?[.．)）:：、]\s*/;
const LEAD_IN = /^(?:(?:the )?(?:option|answer|choice)(?: is)?:? |it(?:'s| is) |选项?|答案是?:?)/;

export function letterOf(place: number): string {
  return String.fromCharCode(65 + place);
}

/** An option's letter, written `C)` when a bare `C` could also be read as another option's text. */
export function clearLetterOf(place: number, options: readonly string[]): string {
  const letter = letterOf(place);
  return readingsOf(letter, options).length > 1 ? `${letter})` : letter;
}

/** Options without their labels; null unless they are labelled A, B, C and so on, in order. */
export function withoutLabels(options: readonly string[]): string[] | null {
  const bare: string[] = [];
  for (const [place, option] of options.entries()) {
    const match = LABEL.exec(option);
    if (match === null || match[1]?.normalize('NFKC').toUpperCase() !== letterOf(place)) return null;
    bare.push(option.slice(match[0].length).trim());
  }
  return bare.includes('') ? null : bare;
}

/** The places that a text picks, by letter or by an option's own words. Null when that is unclear. */
export function readChoice(text: string, options: readonly string[]): number[] | null {
  const [only = null, other] = readingsOf(text, options);
  return other === undefined ? only : null;
}

/** What a choice's key picks. Null if a part of it names no option. */
export function readKey(
  parts: readonly string[],
  options: string[],
): Pick<Question, 'answer' | 'options' | 'right' | 'right_as_text'> | null {
  const readings = parts.map((part) => {
    const found = readingsOf(part, options);
    return found.length > 0 ? found : looseReadings(part, options);
  });
  if (readings.some((found) => found.length === 0)) return null;
  const right = inOrder(readings.flatMap((found) => found[0] ?? []));
  const asText = inOrder(readings.flatMap((found) => found.at(-1) ?? []));
  const answer = right.map((place) => options[place]).join('\n');
  return { answer, options, right, ...(asText.join() !== right.join() && { right_as_text: asText }) };
}

/** A key has to mean one of the options, so `dna` may stand for `DNA` there. */
function looseReadings(key: string, options: readonly string[]): number[][] {
  const label = LABEL.exec(key)?.[1]?.normalize('NFKC').toUpperCase();
  const places = options.flatMap((option, place) => {
    const text = label === letterOf(place) ? key.replace(LABEL, '') : key;
    return plainForm(text) === plainForm(option) ? [place] : [];
  });
  return places.length === 1 ? [places] : [];
}

/** The options that a text can mean: none, one or two. Among the options C, Java and Python, `C` has two: as a letter, then as an option's text. */
export function readingsOf(written: string, options: readonly string[]): number[][] {
  const text = withoutInvisible(written).trim();
  const folded = text.normalize('NFKC').toLowerCase();
  const typed = folded.replace(LEAD_IN, '');
  // "C)" and "option C" can only be letters.
  const isLabel = /^(?:(?:the )?(?:option|choice) |选项|(?:\(?|(?:[a-z], )+)[a-z]\))/.test(folded);
  const byLetters = (letters: readonly string[]): number[][] => {
    const places = inOrder(letters.map((letter) => letter.charCodeAt(0) - 97));
    if (places.some((place) => place >= options.length)) return [];
    const texts = options.map((option) => (option.length < 40 ? looseForm(option) : ''));
    const named = letters.map((letter) => texts.flatMap((one, place) => (one === letter ? [place] : [])));
    const asText = inOrder(named.flat());
    const isOnlyLetters = isLabel || named.some((found) => found.length === 0);
    return isOnlyLetters || asText.join() === places.join() ? [places] : [places, asText];
  };
  const alone = /^[(*]*([a-z])[.):、。*]*$/.exec(typed)?.[1];
  const byLetter = alone === undefined ? [] : byLetters([alone]);
  if (byLetter.length > 0) return byLetter;
  const byText = placesOfText(text, options);
  if (byText.length > 0) return byText.length === 1 ? [byText] : [];
  if (typed.length < 120 && /^[a-z]\)?(?:(?:[ ,、&+和]| and |, |, and )[a-z]\)?)+$/.test(typed)) {
    return byLetters(typed.replaceAll('and', '').match(/[a-z]/g) ?? []);
  }
  if (/^[A-Z]{2,8}$/.test(text)) return byLetters([...typed]);
  // "B, because…" and "B) the heap" are clear. A letter followed by other words might be a change of mind.
  const reasoned = /^([a-z])[).,]? ?(?:because\b|since\b|因为)/.exec(folded)?.[1];
  if (reasoned !== undefined) return byLetters([reasoned]);
  const label = LABEL.exec(text);
  if (label?.[1] === undefined) return [];
  const place = label[1].normalize('NFKC').toLowerCase().charCodeAt(0) - 97;
  return placesOfText(text.slice(label[0].length), options).includes(place) ? [[place]] : [];
}

function inOrder(places: readonly number[]): number[] {
  return [...new Set(places)].sort((a, b) => a - b);
}

/** The closest match wins, as options can differ in letter case alone: `True` and `true`. */
function placesOfText(text: string, options: readonly string[]): number[] {
  const where = (matches: (option: string) => boolean): number[] =>
    options.flatMap((option, place) => (matches(option) ? [place] : []));
  const exact = where((option) => sameCode(text, option));
  return exact.length > 0 ? exact : where((option) => sameAnswer(text, option));
}
