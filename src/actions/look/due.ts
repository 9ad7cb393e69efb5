import * as z from 'zod/mini';
import type { Day } from '../../core/model/day.ts';
import type { Repair } from '../../core/model/finding.ts';
import type { Confidence, Node, Status } from '../../core/model/node.ts';
import type { Result } from '../../core/model/result.ts';
import { firstReview } from '../../core/schedule/budget.ts';
import type { Rank } from '../../core/schedule/frontier.ts';
import { type Due, type Need, type Queue, testCountsFrom } from '../../core/schedule/queue.ts';
import type { Struggle } from '../../core/schedule/struggle.ts';
import { type CardCounts, type StudyPlan, studyPlanOf } from '../../quiz/questions/study-plan.ts';
import { readStruggles } from '../../vault/evidence/struggles.ts';
import { firstError } from '../../vault/read/node-file.ts';
import { openVault, type Vault } from '../../vault/read/open.ts';
import { openQuestions } from '../../vault/read/questions.ts';
import { action, limitInput } from '../action.ts';
import { repairsOf } from './repairs.ts';
import { type Unapplied, unappliedQuizzes } from './unapplied.ts';

export interface Today extends QueueEntries {
  title: string;
  /** The folder of the views and of new nodes. */
  home: string;
  /** Put before a `path`, it gives the path in the vault. */
  path_prefix: string;
  /** The first node whose test would count today. */
  first_review: { id: string; title: string } | null;
  /** The first new node whose cards are all known, and whose test would count today. */
  first_known: { id: string; title: string } | null;
  /** The day from which a test counts for a node that is studied today. */
  test_after_study: Day;
  unapplied: Unapplied[];
  repairs: Repair[];
  cards: CardCounts;
  next_style: StudyPlan['next'];
}

export const due = action(
  z.strictObject({ limit: limitInput }),
  (context, { limit }): Today => todayOf(openVault(context), limit),
);

export function todayOf(vault: Vault, limit?: number): Today {
  const { root, settings, today } = vault;
  const { queue, cards, known, firstKnown, next } = studyPlanOf(openQuestions(vault));
  const first = firstReview(queue, settings);
  const prefix = settings.layout.pathPrefix;
  return {
    title: settings.title,
    home: settings.layout.home,
    path_prefix: prefix,
    ...queueEntries(queue, readStruggles(vault, queue), known, prefix, limit),
    cards,
    next_style: next,
    first_review: first ? { id: first.id, title: first.title } : null,
    first_known: firstKnown && { id: firstKnown.id, title: firstKnown.title },
    test_after_study: testCountsFrom(today, settings.scheduling),
    unapplied: unappliedQuizzes(root),
    repairs: repairsOf(vault),
  };
}

interface Named {
  id: string;
  title: string;
  /** In the default layout relative to `kb/`, as the vault format's first tool gave it, and else to the vault. */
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
  confident_misses: number | null;
  exam: Day | null;
  recall: number | null;
  keeps_failing: Struggle | null;
}

interface QueueEntries {
  today: Day;
  budget: Queue['budget'];
  due: DueEntry[];
  never_tested: (Named & { status: Status; since: Day | null })[];
  /** `heading` is always false, as no heading is listed. Programs written for 1.0.0 read it. One that is `known` needs only its test. */
  frontier: (Named & Rank & { heading: false; known: boolean; prereqs: readonly string[] })[];
  blocked: (Named & { needs: Need[] })[];
  coming: (Named & { on: Day; exam: Day | null })[];
  /** `by` is the id of the node that says so. */
  paused: (Named & { by: string })[];
  unreadable: { path: string; line: number; message: string }[];
  /** The length of each list before any limit. */
  totals: Record<'due' | 'never_tested' | 'frontier' | 'blocked' | 'coming' | 'paused', number>;
}

/** The queue as plain data. `limit` cuts each list of nodes, but never hides an unreadable file. */
function queueEntries(
  queue: Queue,
  struggles: ReadonlyMap<Node, Struggle>,
  known: ReadonlySet<Node>,
  prefix: string,
  limit = Infinity,
): QueueEntries {
  const { due, neverTested, ranks, blocked, coming, paused } = queue;
  const first = <Entry>(list: readonly Entry[]): Entry[] => list.slice(0, limit);
  const named = <More>({ id, title, path }: Node, more: More): Named & More => ({
    id,
    title,
    path: path.slice(prefix.length),
    ...more,
  });
  return {
    today: queue.today,
    budget: queue.budget,
    due: first(due).map((entry) => named(entry.node, dueFacts(entry, struggles.get(entry.node) ?? null))),
    never_tested: first(neverTested).map(({ node, since }) => named(node, { status: node.fields.status, since })),
    frontier: first([...ranks]).map(([node, { unlocks, exam }]) =>
      named(node, { unlocks, exam, heading: false, known: known.has(node), prereqs: node.fields.prereqs }),
    ),
    blocked: first(blocked).map(({ node, needs }) => named(node, { needs })),
    coming: first(coming).map(({ node, on, exam }) => named(node, { on, exam })),
    paused: first(paused).map(({ node, by }) => named(node, { by: by.id })),
    unreadable: queue.unreadable.map((file) => ({ ...firstError(file), path: file.path.slice(prefix.length) })),
    totals: {
      due: due.length,
      never_tested: neverTested.length,
      frontier: ranks.size,
      blocked: blocked.length,
      coming: coming.length,
      paused: paused.length,
    },
  };
}

function dueFacts(
  { node, overdueDays, gap, confidentMisses, exam, recall }: Due,
  keeps_failing: Struggle | null,
): Omit<DueEntry, keyof Named> {
  const { status, confidence, last_result, next_review, hint_count } = node.fields;
  return {
    status,
    confidence,
    last_result,
    next_review,
    overdue_days: overdueDays,
    hint_count,
    gap,
    confident_misses: confidentMisses,
    exam,
    recall: recall === null ? null : Math.round(recall * 1000) / 1000,
    keeps_failing,
  };
}
