import { sortNaturally } from '../../../core/natural-order.ts';
import type { Source } from '../../format.ts';

/** The files of a workspace, any of which may be missing. */
export interface Layout {
  bank?: string;
  state?: string;
  /** Workspaces from before `study_state.json` keep their mistakes here. */
  progress?: string;
  pages: string[];
}

/** The source is a workspace, its `references/` folder, or its bank. */
export function layoutOf({ kind, name, files }: Source): Layout {
  if (kind === 'file') return { bank: name, pages: [] };
  const named = (wanted: string): string | undefined => files.find((file) => file.toLowerCase() === wanted);
  const pages = files.filter((file) => /^(?:references\/)?wiki\/.+\.(?:md|markdown)$/i.test(file));
  return {
    bank: named('references/quiz_bank.json') ?? named('quiz_bank.json'),
    state: named('study_state.json'),
    progress: named('study_progress.md'),
    pages: sortNaturally(pages, (file) => file),
  };
}
