export const NOTEBOOK_FOLDER = 'progress/notebook';

export function notebookPath(quiz: string): string {
  return `${NOTEBOOK_FOLDER}/${quiz}.md`;
}

/** One word of lower-case letters and digits is the only heading to which Obsidian and GitHub give the same anchor. */
export function anchorOf(item: number): string {
  return `q${item}`;
}

/** From the vault's root. `item` is the item's fixed number, not the one that the learner sees. */
export function notebookLink(quiz: string, item: number): string {
  return `${notebookPath(quiz)}#${anchorOf(item)}`;
}
