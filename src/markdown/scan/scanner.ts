import { Finder, runEnd } from './finder.ts';
import { Margin } from './margin.ts';
import { LONG_MARKS, spansOf, withoutComments } from './spans.ts';

/** `code` is one line of indented code; a `rule` is a thematic break or the underline of a heading. */
type PieceKind = 'blank' | 'text' | 'heading' | 'rule' | 'fence' | 'code';

/** A part of a text that begins at the start of a line. */
export interface Stretch {
  start: number;
  end: number;
  /** The number of the line at `start`. */
  line: number;
}

const NOT_A_RULE = /[^-*_= \t]/;
const RULE = /^(?:-{3,}|\*{3,}|_{3,})$/;
const UNDERLINE = /^(?:-+|=+)$/;
const PARAGRAPH_BREAK = /(?:\n|\r(?!\n))[ \t>]*(?:[\r\n]|#{1,6} |```|~~~)/g;

/**
 * Steps through Markdown in linear time, holding the current piece in its own fields. A piece is one line, except
 * that a fence is one piece, and so are lines that one comment or `$$` formula joins.
 */
export class Scanner {
  kind: PieceKind = 'blank';
  start = 0;
  /** Where the piece ends, before its line end. */
  end = 0;
  /** Where the next piece starts. */
  after: number;
  /** Where the piece's text starts: after quote marks, list markers, indentation and a heading's `#`. */
  content = 0;
  line = 0;
  lastLine: number;
  /** A heading's level. */
  level = 0;
  /** How many quotes and list items hold the piece. */
  depth = 0;
  /** Whether this line begins a list item that nothing else holds. */
  startsItem = false;
  /** Whether the piece is a fence with no closing line, which runs to the end of the text. */
  unclosed = false;
  private readonly text: string;
  private readonly margin: Margin;
  private readonly feeds: Finder;
  private readonly returns: Finder;
  private readonly marks: readonly Finder[];
  private closers: Map<string, Finder> | undefined;
  private nextMark = -1;
  private nextBreak = -1;
  private inParagraph = false;

  constructor(whole: string, { start, end, line }: Stretch) {
    const text = end < whole.length ? whole.slice(0, end) : whole;
    this.text = text;
    this.after = start;
    this.lastLine = line - 1;
    this.margin = new Margin(text);
    this.feeds = new Finder(text, '\n');
    this.returns = new Finder(text, '\r');
    this.marks = [new Finder(text, '$$'), new Finder(text, '%%'), new Finder(text, '<!--')];
  }

  next(): boolean {
    if (this.after >= this.text.length) return false;
    this.start = this.after;
    this.takeLine();
    this.line = this.lastLine;
    this.startsItem = false;
    this.unclosed = false;
    const wasInParagraph = this.inParagraph;
    const continues = this.margin.begin(this.start, this.end);
    this.kind = this.readKind(continues);
    const { at } = this.margin;
    this.depth = this.margin.depth;
    this.content = this.kind === 'heading' ? at + this.level : at;
    const isProse = this.kind === 'text' && !this.opensBlock(at);
    if (!isProse || !wasInParagraph) this.margin.close();
    this.inParagraph = isProse;
    if (this.kind === 'fence') this.takeFence();
    else if (this.kind === 'text' && this.markFrom(at) < this.end) this.takeLongSpans();
    return true;
  }

  /** The words of the current heading. */
  heading(): string {
    const words = withoutComments(this.text.slice(this.content, this.end)).trim();
    let end = words.length;
    while (words[end - 1] === '#') end--;
    return end === 0 || words[end - 1] === ' ' || words[end - 1] === '\t' ? words.slice(0, end).trimEnd() : words;
  }

  private takeLine(): void {
    const feed = this.feeds.from(this.after);
    this.end = Math.min(feed, this.returns.from(this.after));
    this.after = Math.min(feed === this.end + 1 ? feed + 1 : this.end + 1, this.text.length);
    this.lastLine++;
  }

  private readKind(continues: boolean): PieceKind {
    const { text, margin, end } = this;
    for (;;) {
      const { at } = margin;
      if (at >= end) return 'blank';
      if (margin.indent > 3) return this.inParagraph ? 'text' : 'code';
      const code = text.charCodeAt(at);
      if (code > 62 && code !== 95 && code !== 96 && code !== 126) return 'text';
      const char = text[at];
      if (char === '#') {
        this.level = runEnd(text, at) - at;
        const spaced = at + this.level === end || text[at + this.level] === ' ' || text[at + this.level] === '\t';
        return spaced && this.level <= 6 ? 'heading' : 'text';
      }
      if (char === '`' || char === '~') {
        const info = runEnd(text, at);
        return info - at >= 3 && (char === '~' || !text.slice(info, end).includes('`')) ? 'fence' : 'text';
      }
      const interrupts = this.inParagraph && continues;
      if (char === '>') {
        if (!margin.openQuote()) return 'text';
      } else if (isRule(text.slice(at, end), interrupts)) return 'rule';
      else if (margin.openItem(end, interrupts)) this.startsItem ||= margin.depth === 1;
      else return 'text';
      this.inParagraph = false;
    }
  }

  private opensBlock(at: number): boolean {
    return this.markFrom(at) === at && this.margin.indent < 4;
  }

  private markFrom(at: number): number {
    if (this.nextMark < at) {
      this.nextMark = this.text.length;
      for (const mark of this.marks) this.nextMark = Math.min(this.nextMark, mark.from(at));
    }
    return this.nextMark;
  }

  private takeFence(): void {
    const { text, margin, content } = this;
    const length = runEnd(text, content) - content;
    while (this.after < text.length) {
      const start = this.after;
      if (!margin.begin(start, Math.min(this.feeds.from(start), this.returns.from(start)))) return;
      this.takeLine();
      if (margin.indent > 3 || text[margin.at] !== text[content]) continue;
      const end = runEnd(text, margin.at);
      if (end - margin.at >= length && text.slice(end, this.end).trim() === '') return;
    }
    this.unclosed = true;
  }

  private takeLongSpans(): void {
    for (let from = this.content; from >= 0; ) {
      from = this.longSpanEnd(from);
      while (this.end < from) this.takeLine();
    }
  }

  /**
   * A comment or `$$` that begins its line may close anywhere later, any other only in its paragraph. Unclosed, it is
   * text.
   */
  private longSpanEnd(from: number): number {
    for (const span of spansOf(this.text.slice(from, this.end))) {
      const closer = span.kind === 'unclosed' && LONG_MARKS.get(this.text.slice(from + span.start, from + span.end));
      if (!closer) continue;
      this.closers ??= new Map();
      const finder = this.closers.get(closer) ?? new Finder(this.text, closer);
      this.closers.set(closer, finder);
      const close = finder.from(this.end);
      if (close < (from + span.start === this.content ? this.text.length : this.paragraphEnd())) {
        return close + closer.length;
      }
    }
    return -1;
  }

  private paragraphEnd(): number {
    if (this.nextBreak < this.end) {
      PARAGRAPH_BREAK.lastIndex = this.end;
      this.nextBreak = PARAGRAPH_BREAK.exec(this.text)?.index ?? this.text.length;
    }
    return this.nextBreak;
  }
}

function isRule(line: string, underParagraph: boolean): boolean {
  if (NOT_A_RULE.test(line)) return false;
  return (underParagraph && UNDERLINE.test(line.trimEnd())) || RULE.test(line.replace(/[ \t]/g, ''));
}
