import { run } from './main.ts';

const { env, stdout } = process;

// `lstack list | head` closes the pipe early. The reader has what it wanted, so that is no failure.
stdout.on('error', (error: NodeJS.ErrnoException): void => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(`lstack: The output could not be written: ${error.message}\n`);
  process.exit(1);
});

const onTerminal = stdout.isTTY === true && env.TERM !== 'dumb';

// Not `process.exit`, which would cut off what a slow pipe has yet to take.
process.exitCode = await run(process.argv.slice(2), {
  cwd: process.cwd(),
  now: (): Date => new Date(),
  out: (text: string): void => void stdout.write(text),
  err: (text: string): void => void process.stderr.write(text),
  read: async (): Promise<string> => (await import('node:stream/consumers')).text(process.stdin),
  interactive: onTerminal && process.stdin.isTTY === true,
  color: !env.NO_COLOR && (onTerminal || (env.FORCE_COLOR ?? '0') !== '0'),
});
