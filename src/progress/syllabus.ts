import type { Day } from '../core/model/day.ts';
import { isImportedDeck } from '../core/model/deck.ts';
import { type Node, STATUSES, type Status } from '../core/model/node.ts';
import { statusCounts } from '../core/model/status.ts';
import type { Tree } from '../core/model/tree.ts';
import type { History } from './history.ts';

export type StatusCounts = Record<Status, number>;

interface UnitQuiz {
  quiz: string;
  day: Day;
  correct: number;
  total: number;
  /** False if it was stopped early, so that its score covers only a part of the unit. */
  complete: boolean;
}

export interface Branch {
  id: string;
  title: string;
  path: string;
  /** Set for a folder without a note of its own. No file is at `path` then. */
  is_folder?: true;
  /** 0 at the top. */
  depth: number;
  /** The statuses of the node and all its descendants, without mere headings and imported decks. */
  counts: StatusCounts;
  /** The latest complete unit quiz, or else the latest that was stopped early. */
  unit_quiz: UnitQuiz | null;
}

/** In tree order: every node that holds others, or that has had a unit quiz. A deck of cards alone is left out. */
export function syllabusOf(tree: Tree, unitsFinished: History['finished']): Branch[] {
  const quizzes = new Map<Node | undefined, UnitQuiz>();
  for (const { scope, quiz, day, correct, total, complete } of unitsFinished) {
    if (typeof scope !== 'string' || !(total > 0)) continue;
    const node = tree.get(scope);
    const latest = { quiz, day, correct, total, complete: complete !== false };
    if (latest.complete || !quizzes.get(node)?.complete) quizzes.set(node, latest);
  }
  const branches = new Map<Node | undefined, Branch>();
  for (const node of tree.nodes) {
    const unit_quiz = quizzes.get(node) ?? null;
    const children = tree.childrenOf(node);
    if (children.length === 0 && unit_quiz === null) continue;
    const depth = (branches.get(tree.parentOf(node))?.depth ?? -1) + 1;
    const { id, title, path } = node;
    branches.set(node, {
      id,
      title,
      path,
      ...(node.isFolder && { is_folder: true }),
      depth,
      counts: statusCounts(tree, [node]),
      unit_quiz,
    });
  }
  // Backwards, so that a branch is complete before it is added to the one above.
  for (const [node, { counts }] of [...branches].reverse()) {
    for (const child of node ? tree.childrenOf(node) : []) {
      const own = branches.get(child)?.counts;
      if (own) for (const status of STATUSES) counts[status] += own[status];
      else if (!isImportedDeck(tree, child)) counts[child.fields.status] += 1;
    }
  }
  const isOnlyCards = (node: Node | undefined, { counts, unit_quiz }: Branch): boolean =>
    node !== undefined &&
    isImportedDeck(tree, node) &&
    unit_quiz === null &&
    STATUSES.every((status) => counts[status] === 0);
  return [...branches].flatMap(([node, branch]) => (isOnlyCards(node, branch) ? [] : branch));
}
