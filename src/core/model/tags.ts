export const NO_TAGS: readonly string[] = [];

/** Tags are kept as written, and compared without regard to case, as in Anki and Obsidian. */
export function tagKey(tag: string): string {
  return tag.normalize().toLowerCase();
}

/** Each tag once, in its first spelling. A tag holds no space, so `_` stands for any within one. */
export function uniqueTags(tags: readonly string[]): string[] {
  const met = new Set<string>();
  return tags
    .map((tag) => tag.trim().replace(/\s+/g, '_'))
    .filter((tag) => tag !== '' && met.size < met.add(tagKey(tag)).size);
}

export function withoutTags(tags: readonly string[], unwanted: readonly string[]): readonly string[] {
  if (unwanted.length === 0) return tags;
  const keys = new Set(unwanted.map(tagKey));
  return tags.filter((tag) => !keys.has(tagKey(tag)));
}
