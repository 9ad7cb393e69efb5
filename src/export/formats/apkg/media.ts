import { hashText } from '../../../core/hash.ts';
import type { Skipped } from '../../../core/model/finding.ts';
import { basename, extname } from '../../../core/model/paths.ts';
import type { ExportSource } from '../../format.ts';
import type { MediaName } from '../anki-html.ts';

/** What Anki strips from a file's name, and what would need escaping in a field. */
const UNSAFE = /[[\]<>:"/?*^\\|&#%\p{Cc}\u00a0]/gu;

/** The pictures and sounds of a package. Anki has one media folder, so each file gets a name of its own. */
export class PackageMedia {
  readonly files: { name: string; bytes: Uint8Array }[] = [];
  readonly skipped: Skipped[] = [];
  readonly #source: ExportSource;
  readonly #nameByPath = new Map<string, string>();
  /** In lower case, as some file systems ignore case. */
  readonly #taken = new Set<string>();

  constructor(source: ExportSource) {
    this.#source = source;
  }

  /** For the links in the file `from`. */
  namer(from: string): MediaName {
    return (target) => {
      const path = this.#source.follow(target, from);
      const name = path === null ? null : (this.#nameByPath.get(path) ?? this.#add(path));
      if (name !== null) return name;
      const why = 'the vault has no such picture or recording, so the card will lack it';
      this.skipped.push({ where: `${target} in ${from || 'a bank'}`, why });
      return basename(target);
    };
  }

  #add(path: string): string | null {
    const bytes = this.#source.asset(path);
    if (bytes === null) return null;
    const plain = basename(path).normalize().replace(UNSAFE, '_');
    const extension = extname(plain);
    const name = this.#taken.has(plain.toLowerCase())
      ? `${plain.slice(0, -extension.length)}-${hashText(path)}${extension}`
      : plain;
    this.#taken.add(name.toLowerCase());
    this.#nameByPath.set(path, name);
    this.files.push({ name, bytes });
    return name;
  }
}
