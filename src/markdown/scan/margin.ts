const QUOTE = 0;
const MAX_DEPTH = 100;
const LIST_MARKER = /(?:[-+*]|\d{1,9}[.)])(?![^ \t\r\n])/y;

/** Reads the left margin of each line: the quotes and list items that it continues, then those that it opens. */
export class Margin {
  /** The first character that is not margin. */
  at = 0;
  /** How many quotes and list items hold this line. */
  depth = 0;
  private readonly text: string;
  /** The open containers, outermost first: a quote, or the width in columns of a list item's margin. */
  private readonly open: number[] = [];
  private column = 0;
  private base = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Columns of white space between the margin and `at`. */
  get indent(): number {
    return this.column - this.base;
  }

  /** Whether the line continues everything that is open. */
  begin(start: number, end: number): boolean {
    this.at = start;
    this.column = 0;
    this.base = 0;
    this.skipSpace();
    for (this.depth = 0; this.depth < this.open.length; this.depth++) {
      const width = this.open[this.depth] ?? QUOTE;
      if (width === QUOTE) {
        if (this.indent > 3 || this.text[this.at] !== '>') return false;
        this.skipQuote();
      } else if (this.indent >= width) this.base += width;
      else if (this.at < end) return false;
    }
    return true;
  }

  /** Closes the quotes and list items that this line did not continue. */
  close(): void {
    if (this.open.length > this.depth) this.open.length = this.depth;
  }

  openQuote(): boolean {
    if (this.depth >= MAX_DEPTH) return false;
    this.skipQuote();
    this.push(QUOTE);
    return true;
  }

  /** As in CommonMark, a list item interrupts a paragraph only if it is not empty, and is a bullet or numbered 1. */
  openItem(end: number, inParagraph: boolean): boolean {
    LIST_MARKER.lastIndex = this.at;
    if (this.depth >= MAX_DEPTH || !LIST_MARKER.test(this.text)) return false;
    const after = LIST_MARKER.lastIndex;
    if (inParagraph) {
      if (after - this.at > 1 && this.text.slice(this.at, after - 1) !== '1') return false;
      if (this.text.slice(after, end).trim() === '') return false;
    }
    const markerEnd = this.column + after - this.at;
    this.at = after;
    this.column = markerEnd;
    this.skipSpace();
    const base = this.at >= end || this.column - markerEnd > 4 ? markerEnd + 1 : this.column;
    this.push(base - this.base);
    this.base = base;
    return true;
  }

  private push(width: number): void {
    this.close();
    this.depth = this.open.push(width);
  }

  private skipQuote(): void {
    this.at++;
    this.base = ++this.column;
    this.skipSpace();
    if (this.column > this.base) this.base++;
  }

  private skipSpace(): void {
    for (; this.at < this.text.length; this.at++) {
      const code = this.text.charCodeAt(this.at);
      if (code === 32) this.column++;
      else if (code === 9) this.column += 4 - (this.column % 4);
      else return;
    }
  }
}
