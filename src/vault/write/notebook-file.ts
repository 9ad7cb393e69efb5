import { LstackError } from '../../core/errors.ts';
import { isGenerated } from '../../core/model/file-names.ts';
import type { Quiz } from '../../quiz/proctor/state.ts';
import { homeOf, notebookPath } from '../../views/notebook.ts';
import { notebookText } from '../../views/notebook-page.ts';
import { readText } from '../read/files.ts';
import { writeFile } from './file.ts';

export function notebookPage(quiz: Quiz, home: string): { path: string; text: string } {
  return { path: notebookPath(quiz.started.quiz, home), text: notebookText(quiz, home) };
}

/** False when the page cannot be written, or the learner has made it their own. The verdict stands either way. */
export function saveNotebookPage(root: string, quiz: Quiz): boolean {
  const { path, text } = notebookPage(quiz, homeOf(quiz));
  try {
    const onDisk = readText(root, path);
    if (onDisk !== null && !isGenerated(onDisk)) return false;
    if (onDisk !== text) writeFile(root, path, text);
    return true;
  } catch (error) {
    if (error instanceof LstackError) return false;
    throw error;
  }
}
