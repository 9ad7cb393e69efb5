import type { Card } from '../core/model/card.ts';
import type { Day } from '../core/model/day.ts';
import type { Proposed } from '../core/model/event.ts';
import type { Level, Problem } from '../core/model/finding.ts';
import type { Node } from '../core/model/node.ts';
import type { Question } from '../core/model/question.ts';
import type { EventOf } from '../core/model/quiz-event.ts';
import type { Settings } from '../core/model/settings.ts';
import type { Tree } from '../core/model/tree.ts';
import type { Section } from '../markdown/body/sections.ts';
import type { CardSyntax } from '../markdown/cards/syntax.ts';
import type { Totals } from '../progress/totals.ts';
import type { Bank } from '../quiz/bank/bank.ts';
import type { RenamedNotes } from './renamed-notes.ts';

export interface EvidenceFaults {
  /** `why` completes "It is not counted, as …". */
  uncounted: { path: string; why: string }[];
  /** Each `void --faulty`. */
  faulty: EventOf<'voided'>[];
}

/** A question as it was last asked. Of one that was only imported, just the start of its prompt is known. */
export type PastText = Pick<Question, 'prompt' | 'answer' | 'accepted'>;

export interface Histories {
  totals: Totals;
  /** By question id. Null if the evidence holds none. It reads files, so ask only for what is needed. */
  textOf(id: string): PastText | null;
}

/** A history that goes to another question, which is in `node`. `record` says so in the preview. */
export interface Rename {
  from: string;
  to: string;
  node: Node;
  record: string;
}

export interface Recorded {
  event: Proposed;
  record: string;
}

/** All that lint knows of a vault. Paths are relative to the vault, with forward slashes. */
export interface LintInput {
  tree: Tree;
  settings: Settings;
  settingsProblems: readonly Problem[];
  cardSyntax: CardSyntax;
  banks: Bank;
  evidence: EvidenceFaults;
  histories: Histories;
  today: Day;
  /** Every file outside dot folders, nodes included. */
  files: readonly string[];
  /** Of a PDF or of slides in `sources/`. Null where that is not known. */
  pagesOf(path: string): number | null;
  conflictCopies: readonly string[];
  ownFilesAtGeneratedNames: readonly string[];
  /** The text of `.lstack/VERSION`; null without that file. */
  installedVersion: string | null;
  programVersion: string;
}

interface ScannedLink {
  target: string;
  embed: boolean;
  /** From `#page=3`. */
  page: number | null;
  line: number;
  /** Where it leads; null when it is broken. */
  path: string | null;
}

/** What the rules need of a node's body, which is scanned once for all of them. */
export interface Scan {
  node: Node;
  sections: readonly Section[];
  hasSummary: boolean;
  cardCount: number;
  cardProblems: readonly Problem[];
  /** Those whose front has several lines. */
  longCards: readonly Card[];
  links: readonly ScannedLink[];
}

export interface ScannedVault extends LintInput {
  scans: readonly Scan[];
  renamed: RenamedNotes;
}

/** The message says what was found, then what was expected. */
export interface Report {
  path: string;
  line: number;
  message: string;
}

/** A tiny vault, as each file's path and text. It is linted on 2026-03-10 by version 1.1.0. */
export type Example = Readonly<Record<string, string>>;

export interface Rule {
  id: string;
  level: Level;
  /** Markdown. With the examples, it is the rule's entry in docs/reference/lint-rules.md. */
  reason: string;
  /** Vaults that the rule reports. They and the good ones are its tests. */
  bad: readonly Example[];
  good: readonly Example[];
  /** It is about how studying goes, not about the files, so `--strict` lets it pass. */
  advisory?: true;
  /** Absent when a reader of nodes, cards, banks or settings finds the problem and gives it this rule's id. */
  check?: (vault: ScannedVault) => Report[];
  fix?: {
    /** Completes "`--fix` …" in the docs. */
    does: string;
    /** The node's whole text, unchanged when there is nothing to mend. */
    text?: (node: Node, vault: ScannedVault) => string;
    /** What the evidence is told of that change, with a line for the preview. */
    recorded?: (node: Node, vault: ScannedVault) => Recorded[];
    renames?: (vault: ScannedVault) => Rename[];
  };
}
