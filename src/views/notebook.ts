import { progressFolder } from '../core/model/file-names.ts';
import { DEFAULT_LAYOUT } from '../core/model/layout.ts';
import type { Quiz } from '../quiz/proctor/state.ts';

/** From the quiz's own file, so that a step need not read the settings. */
export function homeOf({ started }: Quiz): string {
  return started.home ?? DEFAULT_LAYOUT.home;
}

export function notebookFolder(home: string): string {
  return `${progressFolder(home)}/notebook`;
}

export function notebookPath(quiz: string, home: string): string {
  return `${notebookFolder(home)}/${quiz}.md`;
}

/** One word of lower-case letters and digits is the only heading to which Obsidian and GitHub give the same anchor. */
export function anchorOf(item: number): string {
  return `q${item}`;
}

/** From the vault's root. `item` is the item's fixed number, not the one that the learner sees. */
export function notebookLink(quiz: string, item: number, home: string): string {
  return `${notebookPath(quiz, home)}#${anchorOf(item)}`;
}
