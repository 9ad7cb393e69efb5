import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { platform } from '../core/platform.ts';
import { allowsColor, isTerminal, print } from './io.ts';
import { run } from './main.ts';
import { ownName } from './own-name.ts';

// Node's own are several times as quick as the portable ones, which shows in an import of large media.
platform.sha256 = (content: Uint8Array | string): string => createHash('sha256').update(content).digest('hex');
platform.areSameBytes = (a: Uint8Array, b: Uint8Array): boolean => Buffer.compare(a, b) === 0;
platform.isWindows = process.platform === 'win32';
platform.heapBytes = (): number => getHeapStatistics().heap_size_limit;
// By default, V8 lets the heap grow to four times what is in use before it collects.
platform.saveMemory = (): void => setFlagsFromString('--heap-growing-percent=20');
platform.characterMap = async (name: string): Promise<Uint8Array | null> =>
  (await import('../disk/character-maps.ts')).characterMap(name);

const { env } = process;
const onTerminal = isTerminal && env.TERM !== 'dumb';

// Not `process.exit`, which would cut off what a slow pipe has yet to take.
void run(process.argv.slice(2), {
  cwd: process.cwd(),
  user: { folder: homedir, vault: env.LSTACK_VAULT },
  now: (): Date => new Date(),
  program: (): string => ownName({ script: process.argv[1] ?? '', cwd: process.cwd(), env }),
  out: print,
  err: (text: string): void => void process.stderr.write(text),
  read: async (): Promise<string> => (await import('node:stream/consumers')).text(process.stdin),
  interactive: onTerminal && process.stdin.isTTY === true,
  color: allowsColor(env, onTerminal),
}).then((code: number): void => {
  process.exitCode = code;
});
