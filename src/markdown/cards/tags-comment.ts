/** A comment that holds a card's tags. Its group is the tags. */
export const TAGS_COMMENT = /<!-- ?tags:(.*?)-->/gi;

/** What would end the comment or its backticks, be taken for a cloze or another comment, or read as an escape. */
const UNSAFE = /^-|`|(?<=--!?)>|<(?=!--)|([%=*{])(?=\1)|%(?=[0-7][0-9A-F])/g;

/** What the comments in a line hold. Null without one. */
export function tagsCommentIn(line: string): string | null {
  if (!/<!-- ?tags:/i.test(line)) return null;
  return Array.from(line.matchAll(TAGS_COMMENT), ([, tags]) => tags).join(' ');
}

export function tagsIn(comment: string): { added: string[]; removed: string[] } {
  const words = comment.match(/[^\s`]+/g) ?? [];
  return {
    added: words.filter((word) => word[0] !== '-').map(unescaped),
    removed: words.filter((word) => word[0] === '-').map((word) => unescaped(word.slice(1))),
  };
}

/**
 * The comment for a line under a card. The backticks keep the Spaced Repetition plugin from reading `a::b` as a card.
 * The line must be indented: the plugin skips the line after a comment that starts in the first column.
 */
export function tagsComment(added: readonly string[], removed: readonly string[] = []): string {
  return `<!--tags: \`${[...added.map(escaped), ...removed.map((tag) => `-${escaped(tag)}`)].join(' ')}\`-->`;
}

function escaped(tag: string): string {
  return tag.replace(UNSAFE, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

function unescaped(word: string): string {
  return word.includes('%') ? word.replace(/%[0-7][0-9A-F]/g, decodeURIComponent) : word;
}
