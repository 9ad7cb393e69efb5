import type { Day } from '../core/day.ts';
import type { Confidence, Node, Status } from '../core/node.ts';
import type { Need, Queue } from '../core/queue.ts';
import type { Result } from '../core/result.ts';
import { firstError } from '../vault/node-file.ts';

interface Named {
  id: string;
  title: string;
  /** Relative to `kb/`, as the vault format's first tool gave it. */
  path: string;
}

interface DueEntry extends Named {
  status: Status;
  confidence: Confidence | null;
  last_result: Result | null;
  next_review: Day | null;
  overdue_days: number;
  hint_count: number;
  gap: boolean;
}

export interface QueueEntries {
  today: Day;
  budget: Queue['budget'];
  due: DueEntry[];
  never_tested: (Named & { status: Status; since: Day | null })[];
  frontier: Named[];
  blocked: (Named & { needs: Need[] })[];
  coming: (Named & { on: Day })[];
  unreadable: { path: string; line: number; message: string }[];
}

/** The queue as plain data. */
export function queueEntries(queue: Queue): QueueEntries {
  return {
    today: queue.today,
    budget: queue.budget,
    due: queue.due.map(({ node, overdueDays, gap }) => {
      const { status, confidence, last_result, next_review, hint_count } = node.fields;
      return named(node, { status, confidence, last_result, next_review, overdue_days: overdueDays, hint_count, gap });
    }),
    never_tested: queue.neverTested.map(({ node, since }) => named(node, { status: node.fields.status, since })),
    frontier: queue.frontier.map((node) => named(node, {})),
    blocked: queue.blocked.map(({ node, needs }) => named(node, { needs })),
    coming: queue.coming.map(({ node, on }) => named(node, { on })),
    unreadable: queue.unreadable.map((file) => ({ ...firstError(file), path: underKb(file.path) })),
  };
}

function named<More>({ id, title, path }: Node, more: More): Named & More {
  return { id, title, path: underKb(path), ...more };
}

function underKb(path: string): string {
  return path.slice('kb/'.length);
}
