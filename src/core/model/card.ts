import type { PluginReview } from './plugin-review.ts';

/** One thing to ask. A two-way card gives two of these, and a cloze one for each of its numbers. */
export interface Card {
  /** Unique in its node: the block id, else a hash of the text; then the direction or cloze number, if any. */
  id: string;
  form: 'inline' | 'multiline' | 'cloze' | 'term';
  front: string;
  back: string;
  /** The headings and parent items that are shown above the front, where cards are read from a whole note. */
  context?: string;
  /** Of a cloze only: the words that its front hides, in order. */
  blanks?: readonly string[];
  /** For after the answer: the `[!extra]` callout under it or, under a cloze, a plain quote. */
  extra?: string;
  /** As written: those of its note, and its own. They are no part of the question. */
  tags: readonly string[];
  /**
   * The card's line in its file, from 1. Cards that give one another away share a line: both directions of a card, and
   * the gaps that are shown together. Each item of a long list of clozes has its own line.
   */
  line: number;
  /** A review asks the learner to type the answer. */
  isTyped?: boolean;
  /** The card's id is a block id, and so stays when its words change. */
  hasBlockId?: boolean;
  /** The last review in the Spaced Repetition plugin, from the card's `<!--SR:` comment. */
  pluginReview?: PluginReview;
}

/** Which questions of a written card are typed: all, or one direction of a two-way card. */
export type Typed = 'all' | 'forward' | 'reverse';

/** The words by which a question is recognised after a change. */
export interface CardText {
  front: string;
  /** Null where only the front is known. */
  back: string | null;
  context?: string | undefined;
  /** Of a choice, whose front is only its stem. */
  options?: readonly string[] | undefined;
}

/** A cloze as other tools write it is a run of these: shown text, or a blank. */
export type ClozePiece = string | ClozeBlank;

export interface ClozeBlank {
  /** Blanks with the same number are asked together. */
  number: number;
  answer: string;
  hint?: string;
}

/** A card's front as it is shown. */
export function withContext(front: string, context: string | undefined): string {
  return context === undefined ? front : `${context}\n\n${front}`;
}
