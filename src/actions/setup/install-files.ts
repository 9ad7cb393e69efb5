import type { FileChange, Write } from '../../changes/proposal.ts';
import { hashOf } from '../../core/digest.ts';
import { platform } from '../../core/platform.ts';
import { type Files, isTaken, TUTOR_PATH } from '../../vault/install/installed.ts';
import { readText } from '../../vault/read/files.ts';
import type { Store } from '../../vault/store.ts';

/** Claude Code and Gemini CLI read a file of their own name, which imports AGENTS.md with this line. */
export const IMPORT_LINE = '@AGENTS.md';
export const IMPORTERS = ['CLAUDE.md', 'GEMINI.md'];

/** The writes that put `files` into `folder`, leaving out each file that has the same bytes already. */
export function writesFor(store: Store, files: Files, folder = ''): Write[] {
  return [...files].flatMap(([name, after]) => {
    const old = store.read(folder + name);
    return old && platform.areSameBytes(old, after) ? [] : [{ path: folder + name, before: old && hashOf(old), after }];
  });
}

export function deletionsOf(files: Files, folder: string, isKept: (name: string) => boolean): Write[] {
  const gone = [...files].filter(([name]) => !isKept(name));
  return gone.map(([name, bytes]) => ({ path: folder + name, before: hashOf(bytes), after: null }));
}

/** One entry of a preview in place of many files that nobody would read. */
export function summarised(path: string, writes: readonly Write[], notes: string[]): FileChange[] {
  return writes.length === 0 ? [] : [{ path, kind: 'edit', fields: [], body: [], notes }];
}

/** What to add to the instructions that the learner already has, so that an agent acts as the tutor. */
export function linesToAdd(store: Store): string[] {
  const lacks = (path: string, words: string): boolean =>
    isTaken(store, path) && ![words, TUTOR_PATH].some((sign) => readText(store, path)?.includes(sign));
  const advice = (path: string, line: string): string =>
    `${path} stays as it is. For your agent to act as the tutor, add this line to it: ${line}`;
  return [
    ...(lacks('AGENTS.md', TUTOR_PATH) ? [advice('AGENTS.md', `Read ${TUTOR_PATH} and follow it.`)] : []),
    ...IMPORTERS.filter((path) => lacks(path, IMPORT_LINE)).map((path) => advice(path, IMPORT_LINE)),
  ];
}
