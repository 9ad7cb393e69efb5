import fs from 'node:fs';
import type { User } from '../disk/find.ts';

/** All that the command line takes from its process, so that tests can run it in their own. */
export interface Io {
  cwd: string;
  user?: User | undefined;
  now(): Date;
  /** The words that run this program in a suggested command. Default: `lstack`. */
  program?(): string;
  out(text: string): void;
  err(text: string): void;
  /** All of standard input. */
  read(): Promise<string>;
  /** Whether a person is at a terminal and can be asked. */
  interactive: boolean;
  color: boolean;
}

export function allowsColor({ NO_COLOR, FORCE_COLOR = '0' }: NodeJS.ProcessEnv, onTerminal: boolean): boolean {
  return !NO_COLOR && (onTerminal || FORCE_COLOR !== '0');
}

const STDOUT = 1;

/**
 * Setting up `process.stdout` for a pipe loads Node's sockets and streams, which is a tenth of a quiz step's own time.
 * So files and pipes do without it until a direct write fails. Windows cannot always tell its console by `fstat`.
 */
let stream = process.platform === 'win32' || mayBeTerminal(fs.fstatSync(STDOUT)) ? openStream() : undefined;

function mayBeTerminal(output: fs.Stats): boolean {
  return output.isCharacterDevice() && output.rdev !== fs.statSync('/dev/null', { throwIfNoEntry: false })?.rdev;
}

export const isTerminal = stream?.isTTY === true;

/** Writes to standard output, whole and in order. */
export function print(text: string): void {
  const bytes = Buffer.from(text);
  const written = stream ? 0 : writeDirectly(bytes);
  if (written === bytes.length) return;
  stream ??= openStream();
  stream.write(bytes.subarray(written));
}

/** Returns how many bytes were taken. The stream can wait for a full pipe, and will meet any other failure again. */
function writeDirectly(bytes: Buffer): number {
  try {
    return fs.writeSync(STDOUT, bytes);
  } catch {
    return 0;
  }
}

function openStream(): NodeJS.WriteStream {
  return process.stdout.on('error', (error: NodeJS.ErrnoException): void => {
    // `lstack list | head` closes the pipe early. The reader has what it wanted, so that is no failure.
    if (error.code === 'EPIPE') return;
    process.stderr.write(`lstack: The output could not be written: ${error.message}\n`);
    process.exit(1);
  });
}
