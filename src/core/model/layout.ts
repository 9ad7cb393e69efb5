/** Where a vault keeps what lstack reads and writes, under the names of `layout` in `lstack.yaml`. */
export interface Layout {
  /** Every note under one of these is a topic. Relative to the vault, as `home` is. */
  folders: readonly string[];
  /** Anywhere in the vault, a note with one of these tags, or one nested under it, is a topic. */
  tags: readonly string[];
  /** Whether cards are read from a note's Cards section or from all of it. */
  cards: 'section' | 'note';
  /** Stands before the name of each of our properties, so that the learner's `status` stays theirs. */
  property_prefix: string;
  /** The folder for views and new nodes. */
  home: string;
}

export const DEFAULT_LAYOUT: Readonly<Layout> = {
  folders: ['kb'],
  tags: [],
  cards: 'section',
  property_prefix: '',
  home: 'kb',
};
