import { html } from 'hono/html';
import { type Dashboard, leechTable, retentionTable } from '../../../actions/look/progress.ts';
import type { DashboardWords } from '../../../locales/dashboard.ts';
import type { Html } from '../../layout.ts';
import { nodeLink } from '../../parts.ts';
import { section } from './section.ts';

export function retention({ reviews }: Dashboard, { say }: DashboardWords): Html | false {
  const { title, head, rows } = retentionTable(reviews, say, ({ depth, title }) => '\u2003'.repeat(depth) + title);
  const lead = `${say((w) => w.answered(reviews.answers, reviews.minutes))} · ${say((w) => w.readRetention)}`;
  return rows.length > 0 && section('retention', title, lead, table(head, rows));
}

export function leeches({ reviews }: Dashboard, { say }: DashboardWords): Html | false {
  const { title, head, rows } = leechTable(reviews, say, (text) => text);
  const linked = rows.map(([front = '', ...cells], place) => {
    const leech = reviews.leeches[place];
    return [leech ? nodeLink({ id: leech.node, title: front }) : front, ...cells];
  });
  const lead = say((w) => w.readLeeches);
  return rows.length > 0 && section('leeches', title, lead, table(head, linked));
}

function table(head: readonly string[], rows: readonly (string | Html)[][]): Html {
  const body = rows.map(
    ([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<div class="progress-table" tabindex="0"><table class="table">
    <thead><tr>${head.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead><tbody>${body}</tbody>
  </table></div>`;
}
