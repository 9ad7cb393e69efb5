import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { run } from '../src/cli/main.ts';
import { day } from '../src/core/model/day.ts';
import { VERSION } from '../src/core/version.ts';
import { DiskStore } from '../src/disk/store.ts';

export const TODAY = day('2026-03-10');

type Files = Record<string, string | Uint8Array>;
interface RunOptions {
  /** Standard input. */
  input?: string;
  /** Relative to the vault. */
  cwd?: string;
  color?: boolean;
  interactive?: boolean;
  /** The user's own folder, and `LSTACK_VAULT`. */
  home?: string;
  homeVault?: string;
}

/** A folder that is removed when the running test ends. */
export function tempDir() {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'lstack-test-'));
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** The command line, run in this process inside `root`. It is noon on TODAY until a test sets `now` or calls `setDay`. */
export function folder(root = tempDir()) {
  const v = {
    root,
    store: new DiskStore(root),
    now: new Date(`${TODAY}T12:00:00`),
    /** Local time, as the learner's clock shows it. */
    setDay(date: string, time = '12:00') {
      v.now = new Date(`${date}T${time}:00`);
    },
    /** Each reading moves the clock a millisecond, so that events sort in the order they happened. */
    tick() {
      v.now = new Date(v.now.getTime() + 1);
      return v.now;
    },
    /** For calling an action directly. */
    context: () => ({ store: v.store, now: v.tick() }),

    async run(
      args: string[],
      { input = '', cwd = '.', color = false, interactive = false, home, homeVault }: RunOptions = {},
    ) {
      const printed = { stdout: '', stderr: '' };
      const code = await run(args, {
        cwd: path.resolve(root, cwd),
        user: home === undefined ? undefined : { folder: () => home, vault: homeVault },
        now: v.tick,
        out: (text) => {
          printed.stdout += text;
        },
        err: (text) => {
          printed.stderr += text;
        },
        read: async () => input,
        color,
        interactive,
      });
      return { code, ...printed };
    },
    /** Expects exit 0, and returns what was printed. */
    async ok(args: string[], options?: RunOptions) {
      const { code, stdout, stderr } = await v.run(args, options);
      expect(code, `lstack ${args.join(' ')}: ${stderr}${stdout}`).toBe(0);
      return stdout;
    },
    json: async (args: string[], options?: RunOptions) => JSON.parse(await v.ok(['--json', ...args], options)),
    /** Expects a failure that lstack foresaw, and returns its `code`, `message` and `exit` code. */
    async refuses(args: string[], options?: RunOptions): Promise<{ code: string; message: string; exit: number }> {
      const { code, stdout } = await v.run(['--json', ...args], options);
      expect(code, `lstack ${args.join(' ')} should fail: ${stdout}`).not.toBe(0);
      const { error } = JSON.parse(stdout);
      expect(error.code, error.message).not.toBe('unexpected');
      return { ...error, exit: code };
    },

    path: (file: string) => path.join(root, file),
    has: (file: string) => fs.existsSync(v.path(file)),
    read: (file: string) => fs.readFileSync(v.path(file), 'utf8'),
    write(file: string, content: string | Uint8Array) {
      fs.mkdirSync(path.dirname(v.path(file)), { recursive: true });
      fs.writeFileSync(v.path(file), content);
    },
    /** Every event in log/evidence/, file by file. */
    evidence() {
      const files = v.has('log/evidence') ? fs.readdirSync(v.path('log/evidence')).sort() : [];
      const lines = files.flatMap((file) => v.read(`log/evidence/${file}`).split('\n'));
      return lines.filter(Boolean).map((line) => JSON.parse(line));
    },
  };
  return v;
}

export type TestVault = ReturnType<typeof folder>;

/** A vault with default settings and these files, by path. */
export function vault(files: Files = {}) {
  const v = folder();
  const all = { 'lstack.yaml': `lstack: ${VERSION}\ntitle: Test\n`, '.lstack/VERSION': `${VERSION}\n`, ...files };
  for (const [file, content] of Object.entries(all)) v.write(file, content);
  return v;
}

/** Failed its test yesterday and is due on TODAY. */
const LEARNING = {
  kind: 'concept',
  status: 'learning',
  confidence: 2,
  last_studied: '2026-03-05',
  last_tested: '2026-03-09',
  last_result: '1/4',
  next_review: TODAY,
  passes_in_a_row: 0,
  hint_count: 0,
  prereqs: [],
  sessions: ['2026-03-05', '2026-03-09'],
  sources: [],
};

/** Fields for `node` that make it one the learner has never opened. */
export const NEW = {
  status: 'new',
  confidence: null,
  last_studied: null,
  last_tested: null,
  last_result: null,
  next_review: null,
  sessions: [],
};

/** A node's text, titled "About <id>". Without `fields` it is being learnt and is due on TODAY. */
export function node(id: string, fields: Record<string, unknown> = {}, cards = deck(id, 1)) {
  const yaml = (value: unknown) => (Array.isArray(value) ? `[${value.join(', ')}]` : String(value));
  const header = Object.entries({ id, ...LEARNING, ...fields }).map(([key, value]) => `${key}: ${yaml(value)}`);
  const body = [`# About ${id}`, '', '## Summary', `What ${id} is.`, '', '## Cards', cards, ''];
  return ['---', ...header, '---', ...body].join('\n');
}

/** Cards "Question a-1", "Question a-2"…, whose answers `keyOf` can tell from the prompt. */
export function deck(id: string, count: number) {
  return Array.from({ length: count }, (_, i) => `Question ${id}-${i + 1}::key-${id}-${i + 1}`).join('\n\n');
}

export function keyOf(prompt: string) {
  return `key-${/Question (\S+)/.exec(prompt)?.[1]}`;
}
