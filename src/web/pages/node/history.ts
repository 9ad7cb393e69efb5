import { html } from 'hono/html';
import type { LookedUp } from '../../../actions/look/look-up.ts';
import { counted } from '../../../core/counted.ts';
import type { Day } from '../../../core/model/day.ts';
import { writeDay } from '../../dates.ts';
import type { Html } from '../../layout.ts';

interface Row {
  day: Day;
  what: string;
  score: string;
}

const LATEST_SHOWN = 10;
const RECORDED = { test: 'Test', study: 'Studied', hint: 'Took a hint', 'give-up': 'Gave up' } as const;

export function historySection(node: LookedUp): Html {
  const { correct, total, open_mistakes } = node.history;
  const rows = rowsOf(node);
  const earlier = rows.slice(LATEST_SHOWN);
  const mistakes = counted(open_mistakes, 'mistake is', 'mistakes are');
  return html`<section><h2>History</h2>
${rows.length === 0 ? html`<p class="muted">Nothing yet. Every quiz on this topic will be listed here.</p>` : ''}
${total > 0 && html`<p>${correct} of ${total} right at the first try. ${open_mistakes > 0 && `${mistakes} still to put right.`}</p>`}
${rows.length > 0 && table(rows.slice(0, LATEST_SHOWN))}
${earlier.length > 0 && html`<details><summary>${earlier.length} earlier</summary>${table(earlier)}</details>`}
</section>`;
}

/** Newest first. A session that left no evidence, as in an older vault, is known by its day alone. */
function rowsOf({ history, fields }: LookedUp): Row[] {
  const rows: Row[] = [
    ...history.recorded
      .filter(({ quiz }) => quiz === null)
      .map(({ day, what, result }) => ({ day, what: RECORDED[what], score: result?.replace('/', ' of ') ?? '' })),
    ...history.quizzes.map(({ day, style, title, correct, total }) => ({
      day,
      what: `Quiz (${title === null ? `${style}, unfinished` : style})`,
      score: `${correct} of ${total}`,
    })),
  ];
  const days = new Set(rows.map(({ day }) => day));
  const sessions = fields.sessions.filter((day) => !days.has(day)).map((day) => ({ day, what: 'Session', score: '' }));
  return [...rows, ...sessions].sort((a, b) => a.day.localeCompare(b.day)).reverse();
}

function table(rows: readonly Row[]): Html {
  return html`<table class="table">
<thead><tr><th scope="col">Day</th><th scope="col">What you did</th><th scope="col">Right</th></tr></thead>
<tbody>${rows.map(({ day, what, score }) => html`<tr><td>${writeDay(day)}</td><td>${what}</td><td>${score}</td></tr>`)}</tbody>
</table>`;
}
