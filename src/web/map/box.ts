import { html } from 'hono/html';
import { counted } from '../../core/counted.ts';
import { coverageText } from '../../core/model/coverage.ts';
import { STATUSES, type Status } from '../../core/model/node.ts';
import { statusLabel } from '../../core/model/status.ts';
import type { MapBox, Span, Tally } from '../../views/map.ts';
import type { Html } from '../layout.ts';
import { nodeHref, statusBadge } from '../parts.ts';

export const DUE = html`<span class="map-mark map-due">due</span>`;
export const FRONTIER = html`<span class="map-mark map-frontier">ready</span>`;
export const PAUSED = html`<span class="map-mark map-paused">paused</span>`;

export function mapHref(branch: string | null, span: Span | null = null): string {
  const query = new URLSearchParams(branch === null ? {} : { branch });
  if (span) for (const end of ['from', 'to'] as const) query.set(end, `${span[end]}`);
  return query.size === 0 ? '/graph' : `/graph?${query}`;
}

export function hrefOf(box: MapBox): string {
  if (box.kind === 'run') return mapHref(box.branch, box.span);
  return box.kind === 'branch' ? mapHref(box.id) : nodeHref(box.id);
}

export function titleOf(box: MapBox): string {
  return box.kind === 'run' ? `${box.first} … ${box.last}` : box.title;
}

export function isFolded(box: MapBox): boolean {
  return box.kind === 'branch' || box.kind === 'run';
}

export function nodesIn({ nodes }: Tally): string {
  return counted(nodes, 'topic');
}

export function statusesIn(tally: Tally): Status[] {
  return STATUSES.filter((status) => tally.statuses[status] > 0);
}

/** A node's status and marks. */
export function badgesOf(box: Extract<MapBox, { status: Status }>): Html {
  const { seen = 0, total = 0 } = box.coverage ?? {};
  const share =
    total > 0 && html`<small class="muted" title="${coverageText({ seen, total })}">${seen}/${total}</small>`;
  return html`${statusBadge(statusLabel(box))} ${share} ${box.due > 0 && DUE} ${box.frontier > 0 && FRONTIER}${box.paused > 0 && PAUSED}`;
}

/** All that a box shows by colour and shape, in words. */
export function descriptionOf(box: MapBox): string {
  const marks = [
    { count: box.due, word: 'due' },
    { count: box.frontier, word: 'ready to learn' },
    { count: box.paused, word: 'paused' },
  ].filter(({ count }) => count > 0);
  if (box.kind === 'node' || box.kind === 'outside') {
    const place = box.kind === 'outside' ? ['elsewhere on the map'] : [];
    const seen = box.coverage && coverageText(box.coverage);
    return [statusLabel(box), seen, ...marks.map(({ word }) => word), ...place].filter(Boolean).join(', ');
  }
  const statuses = statusesIn(box).map((word) => ({ count: box.statuses[word], word }));
  return `${nodesIn(box)}: ${[...statuses, ...marks].map(({ count, word }) => `${count} ${word}`).join(', ')}`;
}
