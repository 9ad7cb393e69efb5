import { allowsColor, isTerminal, print } from './io.ts';
import { run } from './main.ts';
import { withOwnName } from './own-name.ts';

const { env } = process;
const onTerminal = isTerminal && env.TERM !== 'dumb';

const start = { script: process.argv[1] ?? '', cwd: process.cwd(), env };
// JSON is data, and has to stay exact.
const isData = process.argv.includes('--json') || process.argv[2] === 'mcp';
const spelt = (text: string): string => (isData ? text : withOwnName(text, start));

// Not `process.exit`, which would cut off what a slow pipe has yet to take.
void run(process.argv.slice(2), {
  cwd: process.cwd(),
  now: (): Date => new Date(),
  out: (text: string): void => print(spelt(text)),
  err: (text: string): void => void process.stderr.write(spelt(text)),
  read: async (): Promise<string> => (await import('node:stream/consumers')).text(process.stdin),
  interactive: onTerminal && process.stdin.isTTY === true,
  color: allowsColor(env, onTerminal),
}).then((code: number): void => {
  process.exitCode = code;
});
