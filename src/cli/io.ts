/** All that the command line takes from its process, so that tests can run it in their own. */
export interface Io {
  cwd: string;
  now(): Date;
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
