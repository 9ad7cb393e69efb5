/** Code, which stays as written, or an underline, highlight or colour. */
const CODE_OR_MARKED = /(?<!\\)(`+|~~~)[^]*?\1|(?<!\\)<(u|mark|font)(?: color="(#?\w+)")?>(.{1,500}?)<\/\2>/g;

/** For plain text, where a question may still ask for "the red word": [red: owl]. */
export function withMarksInWords(text: string): string {
  if (!text.includes('</')) return text;
  return text.replace(CODE_OR_MARKED, (all: string, _fence?: string, tag?: string, colour?: string, words?: string) =>
    words === undefined ? all : `[${colour ?? (tag === 'u' ? 'underlined' : 'marked')}: ${withMarksInWords(words)}]`,
  );
}
