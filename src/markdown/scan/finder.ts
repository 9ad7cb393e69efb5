/** Finds a string again and again, from positions that only move forward, and searches no stretch twice. */
export class Finder {
  private readonly text: string;
  private readonly needle: string;
  private found = -1;

  constructor(text: string, needle: string) {
    this.text = text;
    this.needle = needle;
  }

  /** The next match from `at` on, or the text's length if there is none. */
  from(at: number): number {
    if (this.found < at) {
      const found = this.text.indexOf(this.needle, at);
      this.found = found < 0 ? this.text.length : found;
    }
    return this.found;
  }
}

/** Where the run of the character at `at` ends. */
export function runEnd(text: string, at: number): number {
  const code = text.charCodeAt(at);
  let end = at + 1;
  while (text.charCodeAt(end) === code) end++;
  return end;
}
