import { examDates, pausedNodes } from '../model/branch.ts';
import type { Day } from '../model/day.ts';
import { isImportedDeck } from '../model/deck.ts';
import { isHeading, waitsFor } from '../model/heading.ts';
import { isKnown, isToLearn, type Node } from '../model/node.ts';
import type { Settings } from '../model/settings.ts';
import type { Tree } from '../model/tree.ts';

export interface Scope {
  date: Day;
  /** The nodes that state this date. */
  branches: Node[];
  /** Whether the date is the vault's own `exam_date`. */
  ofVault: boolean;
  /** In tree order, without the paused ones and mere headings. */
  nodes: Node[];
  /** The nodes that are learnt and tested: all but imported decks. */
  topics: Node[];
  paused: number;
}

export function hasExamDate(tree: Tree, settings: Settings): boolean {
  return settings.exam_date !== null || tree.nodes.some(({ examDate }) => examDate !== null);
}

/** A scope for each exam date, soonest first. The scope of a past exam has no nodes. */
export function scopesOf(tree: Tree, settings: Settings, today: Day): Scope[] {
  const scopes = new Map<Day, Scope>();
  const scopeOn = (date: Day): Scope => {
    const scope = scopes.get(date) ?? {
      date,
      branches: [],
      ofVault: date === settings.exam_date,
      nodes: [],
      topics: [],
      paused: 0,
    };
    scopes.set(date, scope);
    return scope;
  };
  if (settings.exam_date !== null) scopeOn(settings.exam_date);
  for (const node of tree.nodes) if (node.examDate !== null) scopeOn(node.examDate).branches.push(node);
  if (scopes.size === 0) return [];
  const paused = pausedNodes(tree);
  const dates = examDates(tree, settings, today);
  for (const node of tree.nodes) {
    const date = dates.get(node);
    if (date === undefined || isHeading(tree, node)) continue;
    if (paused.has(node)) scopeOn(date).paused += 1;
    else scopeOn(date).nodes.push(node);
  }
  for (const scope of scopes.values()) scope.topics = scope.nodes.filter((node) => !isImportedDeck(tree, node));
  return [...scopes.values()].sort((a, b) => (a.date < b.date ? -1 : 1));
}

/** The new nodes that stay blocked however much the learner studies: by a cycle, or a paused or missing prerequisite. */
export function blockedForGood(tree: Tree): Set<Node> {
  const paused = pausedNodes(tree);
  const dependents = new Map<Node | undefined, Node[]>();
  const open = new Set<Node>();
  const waiting = new Map<Node, number>();
  for (const node of tree.nodes) {
    if (!isKnown(node.fields) && paused.has(node) && !isHeading(tree, node)) continue;
    // A missing prerequisite is `undefined` here, and so never becomes reachable.
    const needs = new Set(isToLearn(node.fields) ? waitsFor(tree, node).map((id) => tree.get(id)) : []);
    if (needs.size === 0) open.add(node);
    else waiting.set(node, needs.size);
    for (const need of needs) if (!dependents.get(need)?.push(node)) dependents.set(need, [node]);
  }
  // A set's iterator also visits what is added meanwhile.
  for (const node of open) {
    for (const dependent of dependents.get(node) ?? []) {
      const needs = waiting.get(dependent);
      if (needs === undefined) continue;
      if (needs > 1) waiting.set(dependent, needs - 1);
      else if (waiting.delete(dependent)) open.add(dependent);
    }
  }
  return new Set(waiting.keys());
}

/** The soonest exam that is ahead and has a topic or a deck. */
export function nextExamOf(tree: Tree, settings: Settings, today: Day): Scope | undefined {
  return scopesOf(tree, settings, today).find(({ nodes }) => nodes.length > 0);
}
