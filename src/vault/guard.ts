import fs from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Write } from '../changes/proposal.ts';
import { LstackError } from '../core/errors.ts';
import { LEARNERS_OWN } from '../core/model/layout.ts';
import { isWithinFolder } from '../core/model/paths.ts';
import { attempt, unlessMissing, writing } from './disk.ts';

export const STATE_FOLDER = '.lstack/state';
export const EVIDENCE_FOLDER = 'log/evidence';
const CLOSED = [...LEARNERS_OWN, '.git'];
const STARTED_BY_INIT = ['sources', 'notes'];

/** Decides where a write really lands. It remembers folders, so it serves one operation only. */
export class Guard {
  readonly #root: string;
  readonly #topics: readonly string[];
  readonly #realFolders = new Map<string, string>();
  readonly #closed: { name: string; start: string }[] = [];

  /** `topics` are the layout's `writableFolders`. The caller reads them, as every quiz step would else load the YAML parser. */
  constructor(root: string, alsoClosed: readonly string[] = [], topics: readonly string[] = []) {
    this.#topics = topics;
    this.#root = writing('the vault', () => this.#follow(resolve(root), 'the vault'));
    for (const name of [...CLOSED, ...alsoClosed]) {
      const folder = join(this.#root, name);
      this.#closed.push({ name, start: comparable(folder) });
      // The folder may itself be a link to another place in the vault.
      attempt(() => {
        const real = fs.existsSync(folder) ? fs.realpathSync.native(folder) : folder;
        if (real !== folder && isInside(this.#root, real)) this.#closed.push({ name, start: comparable(real) });
      });
    }
  }

  /** The absolute path with every link followed. Refuses one that lstack may not write. */
  locate(path: string, open: readonly string[] = []): string {
    if (!isPlainPath(path)) throw refusal(JSON.stringify(path), 'it is not a plain path inside the vault');
    const named = join(this.#root, path);
    const real = writing(path, () => this.#follow(named, path));
    if (!isInside(this.#root, real)) throw refusal(path, 'a link leads it out of the vault. Move it into the vault');
    const spellings = [comparable(named), comparable(real)];
    const closed = this.#closed.find(
      ({ name, start }) =>
        !open.includes(name) &&
        spellings.some((spelling) => spelling.startsWith(start) && !this.#holdsTopics(name, spelling)),
    );
    if (closed) throw refusal(path, `it is in ${closed.name}/, which lstack leaves alone. Choose another place`);
    return real;
  }

  /** A starter file may come into sources/ or notes/ and go again, but no file there is ever changed. */
  locateStep({
    path,
    before,
    after,
    starter,
  }: Pick<Write, 'path' | 'before' | 'starter'> & { after: unknown }): string {
    return this.locate(path, starter && (before === null || after === null) ? STARTED_BY_INIT : []);
  }

  isLink(path: string): boolean {
    return unlessMissing(() => fs.lstatSync(join(this.#root, path)))?.isSymbolicLink() ?? false;
  }

  /** Whether the closed folder, or one inside it, may hold topics, and the file is there. */
  #holdsTopics(closed: string, file: string): boolean {
    if (!LEARNERS_OWN.includes(closed)) return false;
    return this.#topics.some(
      (folder) => isWithinFolder(closed, folder) && file.startsWith(comparable(join(this.#root, folder))),
    );
  }

  #follow(file: string, path: string): string {
    const entry = unlessMissing(() => fs.lstatSync(file, { throwIfNoEntry: false }));
    if (entry) {
      const real = unlessMissing(() => fs.realpathSync.native(file));
      if (real === null) throw refusal(path, 'a link on its way leads nowhere. Mend or remove the link');
      return real;
    }
    const folder = dirname(file);
    if (folder === file) return file;
    const realFolder = this.#realFolders.get(folder) ?? this.#follow(folder, path);
    this.#realFolders.set(folder, realFolder);
    return join(realFolder, basename(file));
  }
}

/** Where each write of a proposal lands. No proposal may touch the evidence or lstack's own state. */
export function locateWrites(
  root: string,
  writes: readonly Write[],
  topics: readonly string[],
): { write: Write; file: string }[] {
  const guard = new Guard(root, [STATE_FOLDER, EVIDENCE_FOLDER], topics);
  const pathOf = new Map<string, string>();
  return writes.map((write) => {
    const file = guard.locateStep(write);
    const twin = pathOf.get(file);
    if (twin !== undefined) throw refusal(write.path, `it is the same file as ${twin}. Change one at a time`);
    pathOf.set(file, write.path);
    if (write.after === null && guard.isLink(write.path)) {
      throw refusal(write.path, 'it is a link, which lstack neither moves nor deletes. Do that yourself');
    }
    return { write, file };
  });
}

/** Relative, and with no step that leaves its folder on any system. */
export function isPlainPath(path: string): boolean {
  if (path.includes('\0') || /^[a-z]:/i.test(path)) return false;
  return path.split(/[/\\]/).every((name) => name !== '' && name !== '.' && name !== '..');
}

/**
 * The file as it is now, or null. A rename would replace a read-only file, and root may write anywhere,
 * so this goes by the mode: the learner set it for a reason.
 */
export function checkWritable(file: string, path: string): fs.Stats | null {
  const fail = (reason: string): LstackError =>
    new LstackError('write_failed', `Cannot write ${path}: ${reason}, then try again.`);
  const isReadOnly = ({ mode }: fs.Stats): boolean => (mode & 0o222) === 0;
  return writing(path, () => {
    const stats = fs.statSync(file, { throwIfNoEntry: false }) ?? null;
    if (stats && !stats.isFile()) throw fail('a folder or a device has its name. Rename that');
    if (stats && isReadOnly(stats)) throw fail('it is read-only. Make it writable');
    if (stats) fs.accessSync(file, fs.constants.W_OK);
    const folder = fs.statSync(dirname(file), { throwIfNoEntry: false });
    // Windows marks a folder read-only just for having its own icon.
    if (folder && isReadOnly(folder) && process.platform !== 'win32') {
      throw fail('its folder is read-only. Make that writable');
    }
    return stats;
  });
}

function isInside(folder: string, file: string): boolean {
  const way = relative(folder, file);
  return way !== '' && way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** macOS and Windows ignore letter case, and Windows also the dots and spaces that end a name. */
function comparable(file: string): string {
  const names = file.normalize('NFKC').toLowerCase().split(/[/\\]/);
  return `${names.map((name) => name.replace(/(?<![. ])[. ]+$/, '')).join('/')}/`;
}

function refusal(path: string, reason: string): LstackError {
  return new LstackError('refused', `Will not write ${path}: ${reason}.`);
}
