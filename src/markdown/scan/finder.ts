/** Finds one needle from positions that never go back, and searches no stretch of the text twice. */
export class Finder {
  private readonly text: string;
  private readonly needle: string;
  private found = -1;

  constructor(text: string, needle: string) {
    this.text = text;
    this.needle = needle;
  }

  /** The length of the text when there is no more. */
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
