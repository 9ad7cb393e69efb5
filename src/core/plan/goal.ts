import { pausedNodes } from '../model/branch.ts';
import { addDays } from '../model/day.ts';
import { isImportedDeck } from '../model/deck.ts';
import { isHeading, topicsAmong, waitsFor } from '../model/heading.ts';
import { isKnown, type Node, type Status } from '../model/node.ts';
import type { Tree } from '../model/tree.ts';
import { nameKey } from '../natural-order.ts';
import { MINUTES_PER_NEW_NODE } from '../schedule/load.ts';
import { needFinder } from '../schedule/queue.ts';
import { whyNotDelayed } from '../schedule/scoring.ts';
import { type Course, effortOf, Play } from './play.ts';

const MOST_WEEKS = 104;

export interface Step {
  id: string;
  title: string;
  status: Status;
  /** `wait`: a prerequisite in `needs` comes first. `test_later`: a test today would not count. */
  next: 'learn' | 'test' | 'test_later' | 'wait' | 'resume';
  /** Its prerequisites that are not proven. */
  needs: string[];
  /** The node that holds the pause: this one, or one above it. */
  paused_by: string | null;
  minutes: number;
}

export interface Goal {
  id: string;
  title: string;
  steps: Step[];
  /** The goal is an imported deck, which is learnt by reviews and so is no step. */
  deck: boolean;
  /** To study each step and pass its first test. */
  minutes: number;
  /** Weeks to the goal at the learner's budget, beside all other reviews, assuming that nothing is paused or blocked. */
  weeks: number;
  /** The simulation stopped before the goal, so the goal takes more than `weeks`. */
  takes_longer: boolean;
  missing: { id: string; status: 'unknown' | 'unreadable'; needed_by: string }[];
  cycles: string[][];
}

/** The way to a node and its descendants. `effort` limits how far it is played. */
export function goalOf(course: Course, goal: Node, effort: number): Goal {
  const { tree, settings, today } = course;
  const path = pathTo(tree, topicsAmong(tree, tree.branch(goal)));
  const needsOf = needFinder(tree);
  const paused = pausedNodes(tree);
  const steps = path.steps.map((node): Step => {
    const { id, title, fields } = node;
    const needs = needsOf(node).map((need) => need.id);
    const paused_by = paused.get(node)?.id ?? null;
    const isNew = fields.status === 'new';
    const test = whyNotDelayed(fields, today, settings.scheduling) === null ? 'test' : 'test_later';
    const learn = needs.length > 0 ? 'wait' : 'learn';
    const next = paused_by === null ? (isNew ? learn : test) : 'resume';
    const minutes = tree.pace.testMinutes + (isNew ? MINUTES_PER_NEW_NODE : 0);
    return { id, title, status: fields.status, next, needs, paused_by, minutes };
  });
  const minutes = steps.reduce((sum, step) => sum + step.minutes, 0);
  return {
    id: goal.id,
    title: goal.title,
    steps,
    deck: isImportedDeck(tree, goal),
    minutes,
    ...weeksFor(path.steps, minutes, course, effort),
    missing: path.missing.map(({ id, status, neededBy }) => ({ id, status, needed_by: neededBy.id })),
    cycles: path.cycles.map((cycle) => cycle.map(({ id }) => id)),
  };
}

function weeksFor(
  steps: readonly Node[],
  minutes: number,
  course: Course,
  effort: number,
): Pick<Goal, 'weeks' | 'takes_longer'> {
  const { tree, settings, today } = course;
  const { sessions_per_week, minutes_per_session } = settings.schedule;
  if (steps.length === 0) return { weeks: 0, takes_longer: false };
  const least = Math.floor(minutes / Math.max(1, sessions_per_week * minutes_per_session));
  if (least > MOST_WEEKS) return { weeks: least, takes_longer: true };
  if (effortOf(tree, 7, settings) > effort) return { weeks: least, takes_longer: true };
  const onPath = new Set(steps.map(({ id }) => id));
  const mended = mend(tree, steps);
  const play = new Play({ ...course, tree: mended }, { mayStart: ({ id }) => onPath.has(id) });
  let weeks = 0;
  while (weeks < MOST_WEEKS && effortOf(mended, 7 * (weeks + 1), settings) <= effort) {
    weeks += 1;
    play.until(addDays(today, 7 * weeks));
    if (steps.every((node) => isKnown(play.fieldsOf(node)))) return { weeks, takes_longer: false };
  }
  return { weeks: Math.max(weeks, least), takes_longer: true };
}

/** A copy of the tree with the obstacles taken away: no step is paused, and each needs only earlier steps. */
function mend(tree: Tree, steps: readonly Node[]): Tree {
  const mended = new Map<string, Node>();
  const isEarlier = (id: string): boolean => {
    const need = tree.get(id);
    if (need === undefined || !isHeading(tree, need)) return mended.has(nameKey(id));
    return topicsAmong(tree, tree.branch(need)).every((topic) => isKnown(topic.fields) || isEarlier(topic.id));
  };
  for (const node of steps) {
    const prereqs = waitsFor(tree, node).filter(isEarlier);
    mended.set(nameKey(node.id), { ...node, paused: false, fields: { ...node.fields, prereqs } });
  }
  const nodes = tree.nodes.map((node) => mended.get(nameKey(node.id)) ?? node);
  return tree.withNodes(nodes);
}

/** A prerequisite that names no readable node. It blocks whatever needs it. */
interface Missing {
  id: string;
  status: 'unknown' | 'unreadable';
  neededBy: Node;
}

interface Path {
  /** Each after its prerequisites, as far as cycles allow. A heading is no step: its topics are. Nor is a deck. */
  steps: Node[];
  missing: Missing[];
  /** In a cycle each node needs the next, and the last needs the first. */
  cycles: Node[][];
}

/** Nodes that all need one another can form very many cycles. Once these are broken, the next plan names more. */
const CYCLES_NAMED = 10;

/**
 * The goals and all they need, less what is known: as in the queue, a known node opens the way whatever lies behind it.
 * The search has a stack of its own, because a chain of prerequisites can be any length.
 */
export function pathTo(tree: Tree, goals: readonly Node[]): Path {
  const steps: Node[] = [];
  const cycles: Node[][] = [];
  const missing = new Map<string, Missing>();
  const trail: { node: Node; ids: readonly string[]; followed: number }[] = [];
  /** A node's place on the search's stack; null once it has been added to the steps. */
  const places = new Map<Node, number | null>();
  const reach = (node: Node): void => {
    if (isKnown(node.fields)) return;
    const place = places.get(node);
    if (place === undefined) places.set(node, trail.push({ node, ids: waitsFor(tree, node), followed: 0 }) - 1);
    else if (place !== null && cycles.length < CYCLES_NAMED) cycles.push(trail.slice(place).map((at) => at.node));
  };
  for (const goal of goals) {
    reach(goal);
    for (let at = trail.at(-1); at; at = trail.at(-1)) {
      const id = at.ids[at.followed];
      at.followed += 1;
      const need = id === undefined ? undefined : tree.get(id);
      if (need) reach(need);
      else if (id === undefined) {
        trail.pop();
        places.set(at.node, null);
        if (!isHeading(tree, at.node) && !isImportedDeck(tree, at.node)) steps.push(at.node);
      } else if (!missing.has(nameKey(id))) {
        missing.set(nameKey(id), { id, status: tree.getUnreadable(id) ? 'unreadable' : 'unknown', neededBy: at.node });
      }
    }
  }
  return { steps, missing: [...missing.values()], cycles };
}
