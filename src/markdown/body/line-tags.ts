import { maskOfText } from './mask-of-text.ts';

/** A `<p>` that words follow, but not "the <p> tag", nor the type `Props<P>`. */
export const OPEN_PARAGRAPH =
  /(?<!\b(?:[Tt]he|an?|does|is|of) )(?:<p|(?<!\w)<P)(?:\s+\w+=[^<>]*| ?\/)?>(?!\s*(?:$|[?.,]|tags?\b|elements?\b))/;

/** For plain text: `<br>` and `<p>` end a line, except in a table's row, which must stay one line. */
export function withLineTagsAsBreaks(text: string): string {
  if (!/<(?:br|p)\b/i.test(text)) return text;
  const mask = maskOfText(text);
  const tags = OPEN_PARAGRAPH.test(mask)
    ? /(?: ?(?<!\\)<\/?(?:br|p)(?: \w+=[^<>]*| ?\/)?> ?)+/gi
    : / ?(?<!\\)<br ?\/?> ?/gi;
  const broken = text.replace(tags, (all: string, at: number) => {
    if (mask[at + all.indexOf('<')] === '\0') return all;
    return text[text.lastIndexOf('\n', at) + 1] === '|' ? ' ' : '\n';
  });
  // An answer that is only a tag is about that tag.
  return broken.trim() || text;
}
