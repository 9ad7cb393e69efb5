import { html } from 'hono/html';
import type { CoverageOf } from '../../../actions/look/coverage.ts';
import type { Today } from '../../../actions/look/due.ts';
import { firstRows, GLIMPSE, recallText } from '../../../actions/look/queue-words.ts';
import { counted } from '../../../core/counted.ts';
import { daysBetween } from '../../../core/model/day.ts';
import { statusLabel } from '../../../core/model/status.ts';
import { confidentMissesText } from '../../../core/schedule/calibration-gap.ts';
import { rankText } from '../../../core/schedule/frontier.ts';
import { type Need, needLabel } from '../../../core/schedule/queue.ts';
import { struggleText } from '../../../core/schedule/struggle.ts';
import { KNOWN_TOPIC } from '../../../locales/cards.ts';
import { changeButton } from '../../change/form.ts';
import { withDays, writeDay } from '../../dates.ts';
import type { Html } from '../../layout.ts';
import { nodeLink, statusBadge } from '../../parts.ts';

interface Facts {
  coverageOf: CoverageOf;
  titleOf(id: string): string;
}

interface List<Entry> {
  id: string;
  heading: string;
  entries: readonly Entry[];
  /** Of nodes, where an entry stands for several. */
  total?: number;
  most?: number;
  warning?(entry: Entry): Html | null;
  reason?(entry: Entry): Html | string;
  aside?(entry: Entry): Html | string;
}

/** `whole` names the one list that is not cut short. */
export function queueLists(queue: Today, whole: string | undefined, { coverageOf, titleOf }: Facts): Html {
  const { today, budget } = queue;
  const notToday = (why: string | null): Html | null =>
    why === null ? null : html`<p>${withDays(`A test would not count today: ${why}.`)}</p>`;
  const show = <Entry extends { id: string; title: string }>(list: List<Entry>): Html | null =>
    section(list, list.id === whole);
  return html`${[
    show({
      id: 'due',
      heading: 'Due for a test',
      entries: queue.due,
      most: Math.max(2 * GLIMPSE, budget.reviews),
      reason: (entry) => html`${whyDue(entry)}${moreOnDue(entry)}`,
      warning: ({ too_soon, keeps_failing: failing }) =>
        html`${notToday(too_soon)}${failing && html`<p class="failing">It ${struggleText(failing, titleOf(failing.prerequisite ?? ''))}.</p>`}`,
      aside: ({ id, status, assumed }) => statusBadge(statusLabel({ status, assumed }), coverageOf(id)),
    }),
    show({
      id: 'never-tested',
      heading: 'Studied, never tested',
      entries: queue.never_tested,
      warning: ({ too_soon }) => notToday(too_soon),
      reason: ({ since }) => (since === null ? '' : `Studied on ${writeDay(since)}`),
      aside: ({ id, status, assumed }) => statusBadge(statusLabel({ status, assumed }), coverageOf(id)),
    }),
    show({
      id: 'ready',
      heading: 'Ready to learn',
      entries: queue.frontier,
      reason: (entry) => (entry.known ? KNOWN_TOPIC : withDays(rankText(entry))),
    }),
    show({
      id: 'coming',
      heading: 'Coming up',
      entries: queue.coming,
      reason: ({ exam, assumed }) =>
        [assumed && 'Assumed until its first test', exam && `Final test for the exam on ${writeDay(exam)}`]
          .filter(Boolean)
          .join(' · '),
      aside: ({ on }) => (daysBetween(today, on) === 1 ? 'tomorrow' : writeDay(on)),
    }),
    show({
      id: 'blocked',
      heading: 'Blocked',
      entries: queue.blocked,
      reason: ({ needs }) => whyBlocked(needs, titleOf),
    }),
    show({
      id: 'paused',
      heading: 'Paused',
      entries: pausedBranches(queue.paused),
      total: queue.paused.length,
      reason: ({ nodes }) => (nodes > 1 ? counted(nodes, 'topic') : ''),
      aside: ({ id }) => changeButton('resume', { node: id }, 'Resume'),
    }),
  ]}`;
}

function section<Entry extends { id: string; title: string }>(list: List<Entry>, whole: boolean): Html | null {
  const { id, heading, entries, total = entries.length, most = GLIMPSE, reason, warning, aside } = list;
  if (entries.length === 0) return null;
  const shown = whole ? entries : firstRows(entries, most);
  const rest = entries.length - shown.length;
  const rows = shown.map(
    (entry) =>
      html`<li><div>${nodeLink(entry)}<p>${reason?.(entry)}</p>${warning?.(entry)}</div><div class="muted today-aside">${aside?.(entry)}</div></li>`,
  );
  return html`<section class="today-list" id="${id}">
<h2>${heading} <span class="muted">${total}</span></h2>
<ul class="card">${rows}${rest > 0 && html`<li><a href="/?all=${id}#${id}">Show ${rest} more</a></li>`}</ul>
</section>`;
}

/** One row for each pause, so that a large branch hides no other. */
function pausedBranches(paused: Today['paused']): { id: string; title: string; nodes: number }[] {
  const sizes = new Map<string, number>();
  for (const { by } of paused) sizes.set(by, (sizes.get(by) ?? 0) + 1);
  return paused.filter(({ id, by }) => id === by).map(({ id, title }) => ({ id, title, nodes: sizes.get(id) ?? 1 }));
}

function whyDue({
  overdue_days,
  last_result,
  confidence,
  gap,
  confident_misses,
  hint_count,
}: Today['due'][number]): Html {
  const when = overdue_days === 0 ? 'Due today' : html`<b class="late">${counted(overdue_days, 'day')} overdue</b>`;
  const why =
    confident_misses === null
      ? `you felt sure (${confidence} of 4) but scored ${last_result}`
      : `last result ${last_result}, with ${confidentMissesText(confident_misses)}`;
  const result = gap ? html`<b class="gap">${why}</b>` : last_result && `last result ${last_result}`;
  return html`${when}${result && html` · ${result}`}${hint_count > 0 && ` · ${counted(hint_count, 'hint')} used`}`;
}

function moreOnDue({ recall, exam }: Today['due'][number]): Html {
  return html`${[
    recall !== null && ` · ${recallText(recall)}`,
    exam !== null && ` · final test for the exam on ${writeDay(exam)}`,
  ]}`;
}

function whyBlocked(needs: readonly Need[], titleOf: Facts['titleOf']): Html {
  const named = needs.slice(0, GLIMPSE).map((need, i) => {
    const { id, status } = need;
    const name = status === 'unknown' || status === 'unreadable' ? id : nodeLink({ id, title: titleOf(id) });
    return html`${i > 0 && ', '}${name} (${status === 'unknown' ? 'no such topic' : needLabel(need)})`;
  });
  return html`Needs ${named}${needs.length > GLIMPSE && ` and ${needs.length - GLIMPSE} more`}`;
}
