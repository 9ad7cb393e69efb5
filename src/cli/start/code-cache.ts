import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Script } from 'node:vm';

const UNUSED_AFTER_MS = 30 * 24 * 60 * 60 * 1000;
const OTHERS_MAY_WRITE = 0o022;
const COMMAND = /^[a-z][a-z-]{1,11}$/;

/**
 * The compiled code of one command, in the system's temporary folder. It holds nothing of any vault.
 * Whatever goes wrong with it, the program is compiled from its source as if there were none.
 */
export class CodeCache {
  /** False once a chunk had to be compiled. */
  isWhole = true;
  readonly #folder = join(tmpdir(), `lstack-code-${process.getuid?.() ?? 'user'}`);
  readonly #file: string;
  readonly #code: Map<string, Buffer>;

  constructor(build: string, argv: readonly string[]) {
    const words = argv.filter((word) => COMMAND.test(word));
    const command = words.slice(0, words[0] === 'proctor' ? 2 : 1);
    this.#file = join(this.#folder, [build, process.version, process.arch, ...command].join('-'));
    this.#code = orElse(new Map(), () => (this.#isOurs() ? unpack(fs.readFileSync(this.#file)) : new Map()));
  }

  codeOf(chunk: string): Buffer | undefined {
    return this.#code.get(chunk);
  }

  save(scripts: ReadonlyMap<string, Script>): void {
    orElse(undefined, () => {
      fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      if (!this.#isOurs()) return;
      for (const [chunk, script] of scripts) this.#code.set(chunk, script.createCachedData());
      const draft = `${this.#file}.${process.pid}`;
      fs.writeFileSync(draft, pack(this.#code));
      fs.renameSync(draft, this.#file);
      for (const name of fs.readdirSync(this.#folder)) {
        const file = join(this.#folder, name);
        if (Date.now() - fs.statSync(file).mtimeMs > UNUSED_AFTER_MS) fs.unlinkSync(file);
      }
    });
  }

  /** The code will be run, so nobody else may have put it there. On Windows each user has a temporary folder. */
  #isOurs(): boolean {
    const stats = fs.lstatSync(this.#folder);
    if (process.getuid === undefined) return stats.isDirectory();
    return stats.isDirectory() && stats.uid === process.getuid() && (stats.mode & OTHERS_MAY_WRITE) === 0;
  }
}

/**
 * For each chunk a line with its name and length, then its code; and all of that twice.
 * V8 would run damaged code, and comparing two copies takes a tenth of the time of loading a hash function.
 */
function pack(code: ReadonlyMap<string, Buffer>): Buffer {
  const once = [...code].flatMap(([chunk, bytes]) => [Buffer.from(`${chunk} ${bytes.length}\n`), bytes]);
  return Buffer.concat([...once, ...once]);
}

function unpack(file: Buffer): Map<string, Buffer> {
  const code = new Map<string, Buffer>();
  const once = file.subarray(0, file.length >> 1);
  if (!once.equals(file.subarray(once.length))) return code;
  for (let start = 0; start < once.length; ) {
    const end = once.indexOf('\n', start) + 1;
    const [chunk = '', length] = once.toString('latin1', start, end).split(' ');
    start = end + Number(length);
    if (!(start > end && start <= once.length)) return new Map();
    code.set(chunk, once.subarray(end, start));
  }
  return code;
}

function orElse<Value>(fallback: Value, attempt: () => Value): Value {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}
