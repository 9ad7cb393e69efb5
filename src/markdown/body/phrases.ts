const COMMENT = /<!--(?:(?!<!--).)*?-->|%%.*?%%/g;
const LINK = /!?\[\[(?:[^[\]|\n]*\|)?([^[\]\n]*)\]\]|!?\[([^[\]\n]*)\]\((?:[^()\n]|\([^()\n]*\))*\)/g;
/** What a gap holds besides its words: a number before them, or a hint after. */
const GAP_PARTS =
  /(?<=\{\{)c?\d+::?|(?<===|\*\*|\{\{)[\dahs]+;;|(?:::|;;)[^{}=*:;\n]*(?=\}\}|==|\*\*)|\^\[[^[\]\n]*\]|\[\^[^[\]\n]*\]/g;
const BREAK = /\n[ \t>]*|<br ?\/?>|&nbsp;/gi;
const MARKS = /[*`{}\u00ad]+|==|~~|(?<![a-z\d_])_+|(?<!_)_+(?![a-z\d_])|<\/?[a-z][^<>\n]*>/gi;
/** A hyphen or a dash that joins words. Between two digits it is a minus or a range, and stays. */
const HYPHEN =
  /(?<=[a-z\u00c0-\u1fff])[-\u2010-\u2015](?=[\w\u00c0-\u1fff\s])|(?<=\d)[-\u2010-\u2015](?=[a-z\u00c0-\u1fff])/gi;
/** What can stand inside a word, as in `[[cell]]s` or `**mito**chondria`. */
const INSIDE_WORD = String.raw`(?:\]\([^()\n]*\)|</?[a-z][^<>\n]*>|\{c\d+::|::[^{}\n]*\}|[*_=~\x60[\]{}\u00ad])*`;

export function withoutLinks(markdown: string): string {
  return markdown.replace(LINK, '$1$2');
}

/** Markdown as it is read aloud, on one line: no emphasis, links, marks of gaps or hyphens to break a phrase. */
export function runningText(markdown: string): string {
  const shown = withoutLinks(markdown.replace(COMMENT, '')).replace(GAP_PARTS, '');
  return withoutHyphens(shown.replace(BREAK, ' ').replace(MARKS, ''));
}

export function withoutHyphens(text: string): string {
  return text.replace(HYPHEN, ' ').replace(/\s{2,}|[^\S ]/g, ' ');
}

/** Finds a word of letters and digits in Markdown, also where markup splits it. Much quicker than `runningText`. */
export function splitWordPattern(word: string): RegExp {
  return new RegExp([...word].slice(0, 12).join(INSIDE_WORD), 'i');
}
