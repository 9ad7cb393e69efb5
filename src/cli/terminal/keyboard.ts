export const ENTER = 'Enter';
export const SPACE = 'Space';

export interface Pick {
  value: string;
  label: string;
  hint?: string;
}

/** All that a quiz needs from the person at the terminal. Each wait rejects with `Interrupted` on Ctrl-C. */
export interface Keyboard {
  /** Of the screen, in columns. */
  readonly width: number;
  /** Waits for one of these keys, each a lower-case character, `ENTER` or `SPACE`. */
  key(keys: readonly string[]): Promise<string>;
  /** One line, or several if they were pasted. `draft` stands in it from the start. */
  line(prompt: string, draft?: string): Promise<string>;
  pick(message: string, options: readonly Pick[]): Promise<string>;
}

export class Interrupted extends Error {}
