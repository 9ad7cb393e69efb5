import type { Point } from '@dagrejs/dagre';
import { html } from 'hono/html';
import { statusLabel } from '../../core/model/status.ts';
import type { FoldedMap, MapBox } from '../../views/map.ts';
import type { Html } from '../layout.ts';
import { badgesOf, descriptionOf, hrefOf, isFolded, nodesIn, statusesIn, titleOf } from './box.ts';
import { type Axis, layOut, type Route, type Size } from './layout.ts';

/** Room for two lines of title and one of badges; a folded box has a line of counts more. */
const NODE_SIZE: Size = { width: 196, height: 80 };
const FOLDED_SIZE: Size = { width: 244, height: 104 };
const THICKEST = 4;
const HEAD = 8;

export function draw({ boxes, arrows }: FoldedMap): { svg: Html; undrawn: number } {
  const size = boxes.some(isFolded) ? FOLDED_SIZE : NODE_SIZE;
  const { width, height, corners, routes, axis, undrawn } = layOut(boxes.length, arrows, size);
  const svg = html`<svg class="map-drawing" viewBox="0 0 ${width} ${height}" role="group" tabindex="0"
aria-label="Map of prerequisites" aria-describedby="map-keys">
<defs>${['map-head', 'map-head-lit'].map(head)}</defs>
${corners.map((corner, place) => boxes[place] && linkedBox(boxes[place], place, corner, size))}
<g aria-hidden="true">${routes.map((route) => arrow(route, axis))}</g>
</svg>`;
  return { svg, undrawn };
}

function head(id: string): Html {
  return html`<marker id="${id}" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="11" markerHeight="11"
markerUnits="userSpaceOnUse" orient="auto-start-reverse"><path d="M0 0L10 5L0 10z"/></marker>`;
}

function arrow({ from, to, count, mutual, points }: Route, axis: Axis): Html {
  const thickness = Math.min(THICKEST, 1.5 + Math.log10(count)).toFixed(1);
  return html`<path class="map-arrow ${mutual ? 'is-mutual' : ''}" data-from="${from}" data-to="${to}"
stroke-width="${thickness}" d="${curveThrough(points, axis)}"/>`;
}

/** It passes each point along the axis. The ends are straight, so that a head sits square on its box. */
function curveThrough(points: readonly Point[], axis: Axis): string {
  const steps = points.map((point, i) => {
    const last = points[i - 1];
    if (!last) return `M${point.x} ${point.y}`;
    const halfway = (last[axis] + point[axis]) / 2;
    const head = Math.sign(point[axis] - halfway) * HEAD;
    const at = (beside: Point, along: number): string =>
      axis === 'x' ? `${along} ${beside.y}` : `${beside.x} ${along}`;
    const curve = `C${at(last, halfway)} ${at(point, halfway)} ${at(point, point[axis] - head)}`;
    return `L${at(last, last[axis] + head)}${curve}L${point.x} ${point.y}`;
  });
  return steps.join('');
}

/** The words are HTML, so that the browser wraps them in any script and font. */
function linkedBox(box: MapBox, place: number, { x, y }: Point, { width, height }: Size): Html {
  const single = box.kind === 'node' || box.kind === 'outside';
  const classes = [
    `map-box is-${box.kind}`,
    single ? `is-${statusLabel(box)}` : 'is-folded',
    box.due > 0 ? 'is-due' : '',
    box.frontier > 0 ? 'is-frontier' : '',
  ];
  const at = (shift: number): Html => html`x="${x + shift}" y="${y + shift}" width="${width}" height="${height}"`;
  const titles = box.kind === 'run' ? [box.first, `to ${box.last}`] : [box.title];
  return html`<a class="${classes.join(' ')}" href="${hrefOf(box)}" data-box="${place}">
<title>${titleOf(box)} (${descriptionOf(box)})</title>
${!single && html`<rect ${at(6)} rx="10"/>`}<rect ${at(0)} rx="10"/>
<foreignObject ${at(0)} aria-hidden="true"><div class="map-label">
<div>${titles.map((title) => html`<div class="map-title" dir="auto">${title}</div>`)}</div>
${single ? html`<div class="map-badges">${badgesOf(box)}</div>` : counts(box)}
</div></foreignObject></a>`;
}

function counts(box: MapBox): Html {
  const statuses = statusesIn(box).map(
    (status) => html`<span class="status status-${status}">${box.statuses[status]}</span>`,
  );
  return html`<div class="map-badges">${statuses}</div>
<div class="map-badges"><span class="muted">${nodesIn(box)}</span>
${box.due > 0 && html`<span class="map-mark map-due">${box.due} due</span>`}
${box.frontier > 0 && html`<span class="map-mark map-frontier">${box.frontier} ready</span>`}
${box.paused > 0 && html`<span class="map-mark map-paused">${box.paused} paused</span>`}</div>`;
}

/** The map's boxes and every one of its arrows, drawn or not. */
export function listOf({ boxes, arrows }: FoldedMap): Html {
  const rows = boxes.map((box, place) => {
    const needs = arrows.filter(({ to }) => to === place).map(({ from }) => boxes[from]);
    const leadsTo = arrows.filter(({ from }) => from === place).map(({ to }) => boxes[to]);
    return html`<li>${link(box)} ${box.kind === 'node' ? badgesOf(box) : html`<span class="muted">${descriptionOf(box)}</span>`}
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
