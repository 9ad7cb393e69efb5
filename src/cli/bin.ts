import { allowsColor } from './io.ts';
import { run } from './main.ts';
import { withOwnName } from './own-name.ts';

const { env, stdout } = process;

// `lstack list | head` closes the pipe early. The reader has what it wanted, so that is no failure.
stdout.on('error', (error: NodeJS.ErrnoException): void => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(`lstack: The output could not be written: ${error.message}\n`);
  process.exit(1);
});

const onTerminal = stdout.isTTY === true && env.TERM !== 'dumb';

const start = { script: process.argv[1] ?? '', cwd: process.cwd(), env };
// JSON is data, and has to stay exact.
const isData = process.argv.includes('--json') || process.argv[2] === 'mcp';
const spelt = (text: string): string => (isData ? text : withOwnName(text, start));

// Not `process.exit`, which would cut off what a slow pipe has yet to take.
void run(process.argv.slice(2), {
  cwd: process.cwd(),
  now: (): Date => new Date(),
  out: (text: string): void => void stdout.write(spelt(text)),
  err: (text: string): void => void process.stderr.write(spelt(text)),
  read: async (): Promise<string> => (await import('node:stream/consumers')).text(process.stdin),
  interactive: onTerminal && process.stdin.isTTY === true,
  color: allowsColor(env, onTerminal),
}).then((code: number): void => {
  process.exitCode = code;
});
