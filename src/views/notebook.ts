import { DEFAULT_LAYOUT, type Layout } from '../core/model/layout.ts';
import type { Quiz } from '../quiz/proctor/flow.ts';

/** From the quiz's own file, so that a step need not read the settings. */
export function layoutOf({ started: { home, folders } }: Quiz): Layout {
  return home === undefined ? DEFAULT_LAYOUT : DEFAULT_LAYOUT.with({ home, folders: folders ?? [] });
}

export function notebookFolder(layout: Layout): string {
  return `${layout.progressFolder}/notebook`;
}

export function notebookPath(quiz: string, layout: Layout): string {
  return `${notebookFolder(layout)}/${quiz}.md`;
}

/** One word of lower-case letters and digits is the only heading to which Obsidian and GitHub give the same anchor. */
export function anchorOf(item: number): string {
  return `q${item}`;
}

/** From the vault's root. `item` is the item's fixed number, not the one that the learner sees. */
export function notebookLink(quiz: string, item: number, layout: Layout): string {
  return `${notebookPath(quiz, layout)}#${anchorOf(item)}`;
}
