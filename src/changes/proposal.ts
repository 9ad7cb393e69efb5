import type { Content } from '../core/content.ts';
import type { Day } from '../core/model/day.ts';
import type { Proposed } from '../core/model/event.ts';

export interface Write {
  /** Relative to the vault, with forward slashes. */
  path: string;
  /** `hashOf` the bytes that the preview assumed; null when the file must not exist. */
  before: string | null;
  /** Null deletes the file. */
  after: Content | null;
  /** A file that `init` or an upload creates, or that its undo removes. No other write may go into sources/ or notes/. */
  starter?: boolean | undefined;
}

/** Both values are spelt as the preview shows them. */
export interface FieldChange {
  name: string;
  from: string;
  to: string;
  reason?: string;
}

/** What the learner is shown about one file. */
export interface FileChange {
  path: string;
  kind: 'edit' | 'create' | 'delete' | 'move';
  /** Where a moved file was. */
  from?: string;
  fields: FieldChange[];
  /** Changed lines, each beginning with `+` or `-`. */
  body: string[];
  /** The whole of a new text file. */
  text?: string;
  notes: string[];
}

/** What `apply --only` can choose. No two parts of a draft share a key or a file. */
export interface Part {
  /** A node's id, else a path. */
  key: string;
  writes: Write[];
  changes: FileChange[];
  events: Proposed[];
  /** What the events do, in sentences for the preview. */
  records?: string[] | undefined;
}

export interface Draft {
  parts: Part[];
  /** The command that gives a fresh preview. */
  refresh: string;
  quiz?: string;
  /** Shown in place of the parts, for a bulk change. */
  summary?: string;
  /** What an undo calls this change, where the writes alone cannot tell: "the import of Spanish.apkg". */
  about?: string | undefined;
}

export interface Proposal extends Draft {
  id: string;
  day: Day;
}
