import { hashText } from '../../core/hash.ts';
import type { Quiz } from '../../quiz/proctor/flow.ts';
import { EVIDENCE_FOLDER } from '../guard.ts';
import { readText, versionOf } from '../read/files.ts';
import { STATE_FOLDER, type Store } from '../store.ts';
import { writeFile } from '../write/file.ts';

/**
 * Lists the notes and banks that held the open quiz's questions when it was last brought up to date, after a hash of
 * their stamps.
 */
const BASIS_FILE = `${STATE_FOLDER}/quiz-basis`;

/** Whether a note or bank of the quiz, or the list of evidence files, has changed. A suspension is a new file there. */
export function hasBasisChanged(store: Store, quiz: Quiz): boolean {
  const [hash, ...paths] = (readText(store, BASIS_FILE) ?? '').split('\n');
  return hash !== hashOfStamps(store, quiz, paths);
}

export function saveBasis(store: Store, quiz: Quiz, paths: readonly string[]): void {
  const own = [...new Set(paths)];
  writeFile(store, BASIS_FILE, [hashOfStamps(store, quiz, own), ...own].join('\n'));
}

/** A spare that is brought in may be out of date as well, so the number of questions counts too. */
function hashOfStamps(store: Store, { started, items }: Quiz, paths: readonly string[]): string {
  const stamps = [EVIDENCE_FOLDER, ...paths].map((path) => versionOf(store, path));
  return hashText([started.quiz, items.filter(({ repeat }) => repeat === 0).length, ...stamps].join());
}
