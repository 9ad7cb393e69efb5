import { LstackError } from '../../core/errors.ts';
import { isGenerated } from '../../core/model/file-names.ts';
import type { Layout } from '../../core/model/layout.ts';
import type { Quiz } from '../../quiz/proctor/flow.ts';
import { layoutOf, notebookPath } from '../../views/notebook.ts';
import { notebookText } from '../../views/notebook-page.ts';
import { quizIfReadable } from '../evidence/quiz-file.ts';
import { readText } from '../read/files.ts';
import type { Store } from '../store.ts';
import { writeFile } from './file.ts';

function notebookPage(quiz: Quiz, layout: Layout): { path: string; text: string } {
  return { path: notebookPath(quiz.started.quiz, layout), text: notebookText(quiz, layout) };
}

/** False when the page cannot be written, or the learner has made it their own. The verdict stands either way. */
export function saveNotebookPage(store: Store, quiz: Quiz): boolean {
  const { path, text } = notebookPage(quiz, layoutOf(quiz));
  try {
    const current = readText(store, path);
    if (current !== null && !isGenerated(current)) return false;
    if (current !== text) writeFile(store, path, text, { folders: quiz.started.folders });
    return true;
  } catch (error) {
    if (error instanceof LstackError) return false;
    throw error;
  }
}

/** Returns the paths that were written. A quiz whose file cannot be read gets no page. */
export function writeNotebookPages(store: Store, layout: Layout, quizzes: readonly string[]): string[] {
  return quizzes.flatMap((id) => {
    const quiz = quizIfReadable(store, id);
    const page = quiz && notebookPage(quiz, layout);
    if (page === null || readText(store, page.path) !== null) return [];
    writeFile(store, page.path, page.text, { folders: layout.folders });
    return [page.path];
  });
}
