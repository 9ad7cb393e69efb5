import { sameAnswer } from './same-answer.ts';

const LABEL = /^\s*(?:[-*+]\s+)?[(（]?([A-Za-zＡ-Ｚａ-ｚ])\s?[.．)）:：、]\s*/;
const LEAD_IN = /^(?:(?:the )?(?:option|answer|choice)(?: is)?:? |it(?:'s| is) |选项?|答案是?:?)/;

export function letterOf(place: number): string {
  return String.fromCharCode(65 + place);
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
  const typed = text.normalize('NFKC').trim().toLowerCase().replace(LEAD_IN, '');
  const inRange = (letters: readonly string[]): number[] | null => {
    const places = [...new Set(letters)].map((letter) => letter.charCodeAt(0) - 97).sort((a, b) => a - b);
    return places.every((place) => place < options.length) ? places : null;
  };
  const alone = /^[(*]*([a-z])[.):、。*]*$/.exec(typed)?.[1];
  const byLetter = alone === undefined ? null : inRange([alone]);
  if (byLetter !== null) return byLetter;
  const byText = placesOfText(text, options);
  if (byText.length > 0) return byText.length === 1 ? byText : null;
  if (typed.length < 40 && /^[a-z](?:(?:[ ,、&+和]| and |, |, and )[a-z])+$/.test(typed)) {
    return inRange(typed.replaceAll('and', '').match(/[a-z]/g) ?? []);
  }
  if (/^[A-Z]{2,8}$/.test(text.trim())) return inRange([...typed]);
  return letterThenWords(text, options, inRange);
}

function placesOfText(text: string, options: readonly string[]): number[] {
  // Options can differ in letter case alone, as `True` and `true` do.
  const exact = options.flatMap((option, place) => (option === text.trim() ? [place] : []));
  return exact.length > 0 ? exact : options.flatMap((option, place) => (sameAnswer(text, option) ? [place] : []));
}

/** "B) the heap" and "B, because…" are clear. A letter followed by other words might be a change of mind. */
function letterThenWords(
  text: string,
  options: readonly string[],
  inRange: (letters: readonly string[]) => number[] | null,
): number[] | null {
  const reasoned = /^([a-z])[).,，]? ?(?:because\b|since\b|因为)/i.exec(text.trim());
  if (reasoned?.[1] !== undefined) return inRange([reasoned[1].toLowerCase()]);
  const label = LABEL.exec(text);
  const places = label?.[1] === undefined ? null : inRange([label[1].normalize('NFKC').toLowerCase()]);
  if (label === null || places === null) return null;
  return places.every((place) => sameAnswer(text.slice(label[0].length), options[place] ?? '')) ? places : null;
}

const REFERENCES = [
  /\b(?:all|none|both|neither|any|either|one|two) of (?:the )?(?:above|below|these|them|others?|options|choices|answers|previous|preceding|first)\b/i,
  /^(?:both|neither|all|none)(?:\.?$| (?:(?:answers?|options?|choices?) )?(?:are|is)\b)/i,
  /\b(?:all|none|both|as|options|answers|choices) (?:the )?above\b|以上|上述|前两|都[不正对错]/i,
  /\b[A-H]\)? ?(?:,|and|or|nor|&|和|与|或|、) ?\(?[A-H]\b|\b(?:[Oo]ptions?|as|[Oo]nly) \(?[A-H]\b|选项 ?[A-H]/,
  /\([a-h]\) (?:and|or|nor) \([a-h]\)|(?:^|\b(?:[Bb]oth|[Nn]?[Ee]ither) )[a-h] (?:and|n?or|&) [a-h]\b/,
];

/** Such an option is only right in the order in which it was written. */
export function refersToOthers(option: string): boolean {
  return REFERENCES.some((reference) => reference.test(option));
}
