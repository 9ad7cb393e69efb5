import type { Day } from '../model/day.ts';
import { isHeading } from '../model/heading.ts';
import type { Node } from '../model/node.ts';
import type { Tree } from '../model/tree.ts';

/** Counting stops here, which keeps the ranking linear however the prerequisites are tangled. */
const MOST_UNLOCKS = 100;

/** Why a node has its place on the frontier. */
export interface Rank {
  /** How many blocked nodes need this node, directly or through others; at most `MOST_UNLOCKS`. */
  unlocks: number;
  /** The first exam that covers this node, or a node that it unlocks. */
  exam: Day | null;
}

/** A blocked node. Its `waiters` are the blocked nodes that need it in turn. */
interface Waiter {
  /** False for a heading, through which a topic unlocks others. */
  isTopic: boolean;
  exam: Day | null;
  waiters: Waiter[];
  /** The node whose `unlocks` last counted this waiter, so that no waiter is counted twice. */
  countedFor: Node | null;
}

type Blocked = readonly { node: Node; needs: readonly { id: string }[] }[];

/** Sorts by the nearest exam, then by how many nodes each unlocks, then in the order given. */
export function rankFrontier(
  tree: Tree,
  ready: readonly Node[],
  blocked: Blocked,
  exams: ReadonlyMap<Node, Day>,
): Map<Node, Rank> {
  const waiters = waitersById(tree, ready.length > 0 ? blocked : [], exams);
  const ranked = ready.map((node) => {
    const rank = { unlocks: 0, exam: exams.get(node) ?? null };
    const first = waiters.get(node.id);
    if (first) countUnlocks(node, first, rank);
    return { node, rank };
  });
  const ranks = new Map<Node, Rank>();
  for (const { node, rank } of ranked.sort((a, b) => byRank(a.rank, b.rank))) ranks.set(node, rank);
  return ranks;
}

function byRank(a: Rank, b: Rank): number {
  return byExam(a, b) || b.unlocks - a.unlocks;
}

/** Sorts the nearest exam first, and entries without an exam last. */
export function byExam({ exam: a }: { exam: Day | null }, { exam: b }: { exam: Day | null }): number {
  if (a === b) return 0;
  return b === null || (a !== null && a < b) ? -1 : 1;
}

/** As in "unlocks 3 · exam on 2027-01-15". */
export function rankText({ unlocks, exam }: Rank): string {
  const count = unlocks === 0 ? [] : [`unlocks ${unlocks}${unlocks === MOST_UNLOCKS ? '+' : ''}`];
  return [...count, ...(exam === null ? [] : [`exam on ${exam}`])].join(' · ');
}

function waitersById(tree: Tree, blocked: Blocked, exams: ReadonlyMap<Node, Day>): Map<string, Waiter[]> {
  const byId = new Map<string, Waiter[]>();
  const waitersOf = (id: string): Waiter[] => {
    let known = byId.get(id);
    if (known === undefined) {
      known = [];
      byId.set(id, known);
    }
    return known;
  };
  for (const { node, needs } of blocked) {
    const isTopic = !isHeading(tree, node);
    const waiter = { isTopic, exam: exams.get(node) ?? null, waiters: waitersOf(node.id), countedFor: null };
    for (const { id } of needs) waitersOf(id).push(waiter);
  }
  return byId;
}

function countUnlocks(node: Node, first: Waiter[], rank: Rank): void {
  const rows = [first];
  for (const row of rows) {
    for (const waiter of row) {
      if (waiter.countedFor === node) continue;
      waiter.countedFor = node;
      if (waiter.exam !== null && byExam(waiter, rank) < 0) rank.exam = waiter.exam;
      if (waiter.isTopic) rank.unlocks += 1;
      if (rank.unlocks === MOST_UNLOCKS) return;
      if (waiter.waiters.length > 0) rows.push(waiter.waiters);
    }
  }
}
