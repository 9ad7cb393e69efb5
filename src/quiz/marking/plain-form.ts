import { numberOf } from './numbers.ts';

const SUPERSCRIPTS = /[¹²³⁰ⁱ⁴-ⁿʰ-ʸˡ-ˣᴬ-ᵡᶜᶠᶻᶿ]+/g;
const SUBSCRIPTS = /[₀-₎ₐ-ₜᵢ-ᵪⱼ]+/g;
const WRAPPERS = ['$$', '$', '`', '**', '"'];

/**
 * Blind to letter case, spacing, width, wrapping and the spelling of a number, so too loose to mark by.
 * Evidence keeps hashes of it: its result for a text must never change.
 */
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
export function unspaced(text: string): string {
  return text.replace(/(?<!\d) | (?!\d)/g, '');
}

function bareForm(text: string): string {
  const flat = withPlainSigns(normalizeUnicode(text).toLowerCase()).replace(/\s+/g, ' ');
  return withoutStop(unwrapped(withoutStop(flat.trim())));
}

/** NFKC normalisation, except that 2² does not become 22. */
export function normalizeUnicode(text: string): string {
  return text
    .replace(SUPERSCRIPTS, (run) => (run.length > 1 ? `^{${run}}` : `^${run}`))
    .replace(SUBSCRIPTS, (run) => (run.length > 1 ? `_{${run}}` : `_${run}`))
    .normalize('NFKC');
}

/** Dashes and quotes as a keyboard has them. */
export function withPlainSigns(text: string): string {
  return text.replace(/[−–]/g, '-').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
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
