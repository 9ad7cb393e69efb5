export type Level = 'ERROR' | 'WARN' | 'INFO';

/** Something wrong inside one file. Lines count from 1. The message says what was found, then what was expected. */
export interface Problem {
  level: Level;
  rule: string;
  line: number;
  message: string;
}

export interface Finding extends Problem {
  /** Relative to the vault, with forward slashes. */
  path: string;
  doubt?: HistoryQuestion;
}

/** Whether a card is an earlier one. `node`, `card` and `history` are the input of the `edit` that says so. */
export interface HistoryQuestion {
  node: string;
  card: string;
  history: string;
  /** The opening words of the card, and of the earlier one. */
  is: string;
  was: string;
}

/** Something that an import or an export left out. */
export interface Skipped {
  where: string;
  why: string;
}

/** Something that an editor, a sync or a clock has put wrong, and that the queue would otherwise hide. */
export interface Repair {
  kind: string;
  /** Null when it is about the vault as a whole. */
  node: string | null;
  /** Whole sentences, which name the node and no command for `fixable`. */
  message: string;
  /** Whether `lint --fix` proposes the repair. */
  fixable: boolean;
}
