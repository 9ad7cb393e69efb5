import { html } from 'hono/html';
import type { FoldedMap, MapBox } from '../../views/map/map.ts';
import type { Html } from '../layout.ts';
import { badgesOf, hrefOf, standingOf, titleOf } from './box.ts';

/** The map's boxes and every one of its arrows, drawn or not. */
export function listOf({ boxes, arrows }: FoldedMap): Html {
  const rows = boxes.map((box, place) => {
    const needs = arrows.filter(({ to }) => to === place).map(({ from }) => boxes[from]);
    const leadsTo = arrows.filter(({ from }) => from === place).map(({ to }) => boxes[to]);
    return html`<li>${link(box)} ${box.kind === 'node' ? badgesOf(box) : html`<span class="muted">${standingOf(box)}</span>`}
${related('Needs', needs)}${related('Leads to', leadsTo)}</li>`;
  });
  return html`<details class="card map-list"><summary>The same map as a list</summary><ul>${rows}</ul></details>`;
}

function related(label: string, boxes: readonly (MapBox | undefined)[]): Html | null {
  if (boxes.length === 0) return null;
  return html`<p class="muted">${label}: ${boxes.map((box, i) => box && html`${i > 0 && ' · '}${link(box)}`)}</p>`;
}

function link(box: MapBox): Html {
  return html`<a href="${hrefOf(box)}">${titleOf(box)}</a>`;
}
