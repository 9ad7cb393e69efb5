import * as z from 'zod/mini';
import type { Day } from '../../core/model/day.ts';
import type { Repair } from '../../core/model/finding.ts';
import { type Confidence, isAssumed, type Node, type Status } from '../../core/model/node.ts';
import type { Result } from '../../core/model/result.ts';
import { type Account, cardsIn, needsOnlyItsTest, type Topic, topicsIn } from '../../core/schedule/account.ts';
import type { Rank } from '../../core/schedule/frontier.ts';
import { type Due, type Need, testCountsFrom } from '../../core/schedule/queue.ts';
import { tooSoonInEnglish } from '../../core/schedule/scoring.ts';
import type { Struggle } from '../../core/schedule/struggle.ts';
import { daySummary, noteText } from '../../locales/day.ts';
import type { StudyPlan } from '../../quiz/questions/study-plan.ts';
import { readStruggles } from '../../vault/evidence/struggles.ts';
import { firstError } from '../../vault/read/node-file.ts';
import { openVault, type Vault } from '../../vault/read/open.ts';
import { openStudyPlan } from '../../vault/read/study-plan.ts';
import { action, limitInput } from '../action.ts';
import { repairsOf } from './repairs.ts';
import { type Unapplied, unappliedQuizzes } from './unapplied.ts';

export interface Today extends QueueEntries {
  title: string;
  /** The folder of the views and of new nodes. */
  home: string;
  /** Put before a `path`, it gives the path in the vault. */
  path_prefix: string;
  /** The day's account, with a `summary` in sentences. `budget`, `cards` and `next_style` repeat parts of it. */
  day: Account & { summary: string[] };
  /** `reviews` and `waiting` count topic tests, as in the vault format's first tool. `minutes` is one session's. */
  budget: { minutes: number; reviews: number; new: number; waiting: number; note: string | null };
  cards: CardCounts;
  next_style: 'drill' | 'review' | null;
  /** The first topic whose test would count today. */
  first_review: Topic | null;
  /** The first new topic whose cards are all known, and whose test would count today. */
  first_known: Topic | null;
  /** The day from which a test counts for a topic that is studied today. */
  test_after_study: Day;
  unapplied: Unapplied[];
  repairs: Repair[];
}

interface CardCounts {
  /** All due cards, including those counted in `waiting`. */
  due: number;
  new: number;
  /** Due cards beyond today's share. */
  waiting: number;
  minutes: number;
  /** The cards that today's reviews have taken already. */
  done: number;
  /** When the next card that is not waiting today falls due. */
  next_due: Day | null;
  /** How many cards keep lapsing. */
  lapsing: number;
}

export const due = action(
  z.strictObject({ limit: limitInput }),
  (context, { limit }): Today => todayOf(openVault(context), limit),
);

/** The account alone, for the close of a quiz. */
export const account = action(z.strictObject({}), (context): Account => openStudyPlan(openVault(context)).account);

export function todayOf(vault: Vault, limit?: number): Today {
  const { store, settings, today } = vault;
  const plan = openStudyPlan(vault);
  const { queue, cards, facts, account: day } = plan;
  const prefix = settings.layout.pathPrefix;
  const tests = topicsIn(day, 'tests', 'agent_tests').length;
  const review = cardsIn(day);
  const topic = (node: Node | undefined): Topic | null => (node ? { id: node.id, title: node.title } : null);
  return {
    title: settings.title,
    home: settings.layout.home,
    path_prefix: prefix,
    day: { summary: daySummary(day), ...day },
    budget: {
      minutes: settings.schedule.minutes_per_session,
      reviews: tests,
      new: topicsIn(day, 'new_topics').length,
      waiting: day.waiting.tests,
      note: noteText(day),
    },
    ...queueEntries(plan, readStruggles(vault, queue), prefix, limit),
    cards: {
      due: cards.due.length,
      new: review?.new ?? 0,
      waiting: day.waiting.cards,
      minutes: review?.minutes ?? 0,
      done: day.done.cards,
      next_due: cards.nextDue,
      lapsing: cards.lapsing,
    },
    next_style: tests > 0 ? 'drill' : review ? 'review' : null,
    first_review: topic([...queue.due, ...queue.neverTested].find(({ node }) => facts.tooSoon(node) === null)?.node),
    first_known: topic(queue.frontier.find((node) => needsOnlyItsTest(node, facts))),
    test_after_study: testCountsFrom(today, settings.scheduling),
    unapplied: unappliedQuizzes(store),
    repairs: repairsOf(vault),
  };
}

interface Named {
  id: string;
  title: string;
  /** In the default layout relative to `kb/`, as the vault format's first tool gave it, and else to the vault. */
  path: string;
  /** Set for a topic that is `new`, but placed. */
  assumed?: true;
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

interface Testable {
  /** Why a test would not count today. */
  too_soon: string | null;
}

interface QueueEntries {
  today: Day;
  due: (DueEntry & Testable)[];
  never_tested: (Named & Testable & { status: Status; since: Day | null })[];
  /** A topic is `known` if all its cards are, and then needs only its test. */
  frontier: (Named & Rank & { known: boolean; prereqs: readonly string[] })[];
  blocked: (Named & { needs: Need[] })[];
  coming: (Named & { on: Day; exam: Day | null })[];
  /** `by` is the id of the node that has `paused` set: the node itself, or an ancestor. */
  paused: (Named & { by: string })[];
  unreadable: { path: string; line: number; message: string }[];
  /** The length of each list before any limit. */
  totals: Record<'due' | 'never_tested' | 'frontier' | 'blocked' | 'coming' | 'paused', number>;
}

/** The queue as plain data. `limit` cuts each list of nodes, but never hides an unreadable file. */
function queueEntries(
  { queue, cards, facts }: StudyPlan,
  struggles: ReadonlyMap<Node, Struggle>,
  prefix: string,
  limit = Infinity,
): QueueEntries {
  const { due, neverTested, ranks, blocked, coming, paused } = queue;
  const first = <Entry>(list: readonly Entry[]): Entry[] => list.slice(0, limit);
  const named = <More>({ id, title, path, fields }: Node, more: More): Named & More => ({
    id,
    title,
    path: path.slice(prefix.length),
    ...(isAssumed(fields) && { assumed: true as const }),
    ...more,
  });
  const tooSoon = (node: Node): string | null => {
    const why = facts.tooSoon(node);
    return why && tooSoonInEnglish(why);
  };
  return {
    today: queue.today,
    due: first(due).map((entry) =>
      named(entry.node, dueFacts(entry, struggles.get(entry.node) ?? null, tooSoon(entry.node))),
    ),
    never_tested: first(neverTested).map(({ node, since }) =>
      named(node, { status: node.fields.status, since, too_soon: tooSoon(node) }),
    ),
    frontier: first([...ranks]).map(([node, { unlocks, exam }]) =>
      named(node, { unlocks, exam, known: cards.known.has(node.id), prereqs: node.fields.prereqs }),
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
  too_soon: string | null,
): Omit<DueEntry, keyof Named> & Testable {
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
    too_soon,
  };
}
