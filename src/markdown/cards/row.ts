import type { Typed } from '../../core/model/card.ts';
import type { Deletion } from './cloze.ts';

/** A line as cards see it, together with the lines of comments and ids directly under it. */
export interface Row {
  kind: 'text' | 'inline' | 'separator' | 'cloze';
  /** Without comments or a deck tag, and with `\n` for any line end inside. */
  text: string;
  /** `text` with its code and math blotted out. */
  mask: string;
  /** The length of the list, quote or heading marks that begin `text`. */
  margin: number;
  /** Of an inline card: where its separator stands. */
  split: number;
  bothWays: boolean;
  deletions: readonly Deletion[];
  /** A block id that stands on a line of its own under the row. */
  blockId: string | null;
  schedule: string | null;
  /** What the tags comments in and under the row hold. */
  tags: string | null;
  /** What a `<!--typed-->` comment in or under the row says. */
  typed?: Typed | null;
  start: number;
  end: number;
  /** The offset at which the row's text ends, before the comments and ids under it. */
  textEnd: number;
  line: number;
  lastLine: number;
}

/** Rows with no blank line among them. */
export interface Run {
  rows: Row[];
  /** The run was closed by the vault's end marker. */
  ended: boolean;
}
