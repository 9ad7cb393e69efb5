import { html } from 'hono/html';
import type { LookedUp, Relative } from '../../../actions/look-up.ts';
import { statusLabel } from '../../../core/heading.ts';
import type { Html } from '../../layout.ts';
import { nodeLink, statusBadge } from '../../parts.ts';

const SHOWN_UNFOLDED = 20;

export function relatives({ children, prereqs, dependents }: LookedUp): Html {
  const lists = [list('In this topic', children), list('Builds on', prereqs), list('Leads to', dependents)];
  return html`<div class="node-relatives">${lists}</div>`;
}

export function relativeName(node: Relative): Html | string {
  return node.status === 'unknown' ? node.title : nodeLink(node);
}

function list(heading: string, nodes: readonly Relative[]): Html | null {
  if (nodes.length === 0) return null;
  const rest = nodes.slice(SHOWN_UNFOLDED);
  return html`<section><h2>${heading}</h2><ul>${nodes.slice(0, SHOWN_UNFOLDED).map(row)}</ul>
${rest.length > 0 && html`<details><summary>${rest.length} more</summary><ul>${rest.map(row)}</ul></details>`}</section>`;
}

function row(node: Relative): Html {
  const { status, heading } = node;
  const trouble = html`<span class="muted">${status === 'unknown' ? 'no such note' : 'cannot be read'}</span>`;
  const standing =
    status === 'unknown' || status === 'unreadable'
      ? trouble
      : statusBadge(statusLabel({ status, heading }), node.coverage);
  return html`<li>${relativeName(node)} ${standing}</li>`;
}
