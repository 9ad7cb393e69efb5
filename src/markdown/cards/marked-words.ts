/** Code, which stays as written, or an underline, highlight or colour. */
const CODE_OR_MARKED =
  /(?<!\\)(`+|~~~)[\s\S]*?\1|(?<!\\)<(u|mark|font)(?: color="(#?\w+)")?>(.{1,500}?)<\/\2>(?=(\(|))/g;

/** For plain text, where a question may still ask for "the red word": [red: owl]. */
export function withMarksInWords(text: string): string {
  if (!text.includes('</')) return text;
  return text.replace(CODE_OR_MARKED, (all: string, ...[, tag, colour, words, bracket]: (string | undefined)[]) => {
    if (words === undefined) return all;
    // Touching a reading's bracket, the mark would be a Markdown link.
    return `[${colour ?? (tag === 'u' ? 'underlined' : 'marked')}: ${withMarksInWords(words)}]${bracket ? ' ' : ''}`;
  });
}
