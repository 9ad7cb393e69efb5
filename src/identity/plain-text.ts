const WIKILINK = /(?<!!)\[\[([^[\]|]*?)(?:\\?\|([^[\]]*))?\]\]/g;
const LINK_FOLDERS = /(?<=\]\(<?|src=["'])(?![a-z]+:)[^()\s"']*\//g;

/** Turns `[[a|label]]` into `[[a]]`, to compare with a link that has no label in the vault. */
export function withoutLabels(markdown: string): string {
  return markdown.replace(WIKILINK, '[[$1]]');
}

/** Text for comparing, without what an editor, a move or an import changes: spacing, Unicode form and link targets. */
export function plain(markdown: string): string {
  return markdown
    .replace(WIKILINK, (_, target: string, label?: string) => label ?? target)
    .replace(LINK_FOLDERS, '')
    .replace(/(?<=\S)\s+/g, ' ')
    .trim()
    .normalize();
}
