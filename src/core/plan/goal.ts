import { pausedNodes } from '../branch.ts';
import type { Day } from '../day.ts';
import { isHeading, topicsAmong, waitsFor } from '../heading.ts';
import { MINUTES_PER_NEW_NODE, MINUTES_PER_REVIEW } from '../load.ts';
import { nameKey } from '../natural-order.ts';
import { isProven, type Node, type Status } from '../node.ts';
import { needFinder } from '../queue.ts';
import { whyNotDelayed } from '../scoring.ts';
import type { Settings } from '../settings.ts';
import type { Tree } from '../tree.ts';
import { pathTo } from './path.ts';
import { effortOf, Play } from './play.ts';

const MOST_WEEKS = 104;

export interface Step {
  id: string;
  title: string;
  status: Status;
  /** `wait`: for what it `needs`. `test_later`: a test today would not count. */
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
  /** To study each step and pass its first test. */
  minutes: number;
  /** At the budget, beside all other reviews, once whatever is in the way is mended. */
  weeks: number;
  /** The path runs on beyond what was played, so it takes more than `weeks`. */
  takes_longer: boolean;
  missing: { id: string; status: 'unknown' | 'unreadable'; needed_by: string }[];
  cycles: string[][];
}

/** The way to a node and its descendants. `effort` limits how far it is played. */
export function goalOf(tree: Tree, goal: Node, settings: Settings, today: Day, effort: number): Goal {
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
    const minutes = MINUTES_PER_REVIEW + (isNew ? MINUTES_PER_NEW_NODE : 0);
    return { id, title, status: fields.status, next, needs, paused_by, minutes };
  });
  const minutes = steps.reduce((sum, step) => sum + step.minutes, 0);
  return {
    id: goal.id,
    title: goal.title,
    steps,
    minutes,
    ...weeksFor(path.steps, minutes, tree, settings, today, effort),
    missing: path.missing.map(({ id, status, neededBy }) => ({ id, status, needed_by: neededBy.id })),
    cycles: path.cycles.map((cycle) => cycle.map(({ id }) => id)),
  };
}

function weeksFor(
  steps: readonly Node[],
  minutes: number,
  tree: Tree,
  settings: Settings,
  today: Day,
  effort: number,
): Pick<Goal, 'weeks' | 'takes_longer'> {
  const { sessions_per_week, minutes_per_session } = settings.schedule;
  if (steps.length === 0) return { weeks: 0, takes_longer: false };
  const least = Math.floor(minutes / Math.max(1, sessions_per_week * minutes_per_session));
  if (least > MOST_WEEKS) return { weeks: least, takes_longer: true };
  if (effortOf(tree, 7, settings) > effort) return { weeks: least, takes_longer: true };
  const onPath = new Set(steps.map(({ id }) => id));
  const mended = mend(tree, steps);
  const play = new Play(mended, settings, today, ({ id }) => onPath.has(id));
  let weeks = 0;
  while (weeks < MOST_WEEKS && effortOf(mended, 7 * (weeks + 1), settings) <= effort) {
    weeks += 1;
    play.through(7 * weeks);
    if (steps.every((node) => isProven(play.fieldsOf(node).status))) return { weeks, takes_longer: false };
  }
  return { weeks: Math.max(weeks, least), takes_longer: true };
}

/** The tree in which no step is paused, and each needs only earlier steps. */
function mend(tree: Tree, steps: readonly Node[]): Tree {
  const mended = new Map<string, Node>();
  const isEarlier = (id: string): boolean => {
    const need = tree.get(id);
    if (need === undefined || !isHeading(tree, need)) return mended.has(nameKey(id));
    return topicsAmong(tree, tree.branch(need)).every((topic) => isProven(topic.fields.status) || isEarlier(topic.id));
  };
  for (const node of steps) {
    const prereqs = waitsFor(tree, node).filter(isEarlier);
    mended.set(nameKey(node.id), { ...node, paused: false, fields: { ...node.fields, prereqs } });
  }
  const nodes = tree.nodes.map((node) => mended.get(nameKey(node.id)) ?? node);
  return tree.withNodes(nodes);
}
