import { answerFigures, quizFigures } from '../actions/answer-figures.ts';
import type { Context } from '../vault/context.ts';

/** Keeps the figure of an answer back until a quiz or a node's page has shown that answer. Files are real paths. */
export interface Figures {
  isHidden(context: Context, file: string): boolean;
  /** A node's page has unfolded the answer that has these. */
  release(files: readonly string[]): void;
}

export function guardFigures(edition: () => string): Figures {
  const released = new Set<string>();
  let known: { edition: string; files: Set<string> } | undefined;
  return {
    isHidden(context: Context, file: string): boolean {
      const now = edition();
      if (known?.edition !== now) known = { edition: now, files: new Set(answerFigures(context, {})) };
      if (!known.files.has(file)) return false;
      const { shown, hidden } = quizFigures(context, {});
      return !shown.includes(file) && (hidden.includes(file) || !released.has(file));
    },
    release(files: readonly string[]): void {
      for (const file of files) released.add(file);
    },
  };
}
