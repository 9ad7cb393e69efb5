import { hashText } from '../../core/hash.ts';
import type { Quiz } from '../../quiz/proctor/flow.ts';
import { EVIDENCE_FOLDER } from '../guard.ts';
import { readText } from '../read/files.ts';
import { stampOf } from '../read/stamps.ts';
import { writeFile } from '../write/file.ts';

/** The files that the open quiz's questions stood in when it was last brought up to date, and a hash of their stamps. */
const BASIS_FILE = '.lstack/state/quiz-basis';

/** Whether a note or bank of the quiz, or the list of evidence files, has changed. A suspension is a new file there. */
export function hasBasisChanged(root: string, quiz: Quiz): boolean {
  const [hash, ...paths] = (readText(root, BASIS_FILE) ?? '').split('\n');
  return hash !== hashOfStamps(root, quiz, paths);
}

export function saveBasis(root: string, quiz: Quiz, paths: readonly string[]): void {
  const own = [...new Set(paths)];
  writeFile(root, BASIS_FILE, [hashOfStamps(root, quiz, own), ...own].join('\n'));
}

/** A spare that is brought in may be out of date as well, so the number of questions counts too. */
function hashOfStamps(root: string, { started, items }: Quiz, paths: readonly string[]): string {
  const stamps = [EVIDENCE_FOLDER, ...paths].map((path) => stampOf(`${root}/${path}`));
  return hashText([started.quiz, items.filter(({ repeat }) => repeat === 0).length, ...stamps].join());
}
