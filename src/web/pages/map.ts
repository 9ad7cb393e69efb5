import type { Hono } from 'hono';
import { html } from 'hono/html';
import { map, type VaultMap } from '../../actions/look/map.ts';
import { STATUSES } from '../../core/model/node.ts';
import { type Html, page } from '../layout.ts';
import { leftOutNotice } from '../left-out.ts';
import { DUE, FRONTIER, isFolded, mapHref, nodesIn, PAUSED } from '../map/box.ts';
import { draw, listOf } from '../map/drawing.ts';
import { statusBadge } from '../parts.ts';
import type { Site } from '../site.ts';

export function addMap(app: Hono, site: Site): void {
  app.get('/graph', (c) => {
    const { branch, from, to } = c.req.query();
    const shown = map(site.context(), {
      branch: branch || undefined,
      from: from ? Number(from) : undefined,
      to: to ? Number(to) : undefined,
    });
    const open = shown.trail.at(-1)?.title;
    const body = html`${breadcrumb(shown)}<h1>${open ?? 'Map'}</h1>${leftOutNotice(site.context())}
${shown.boxes.length === 0 ? EMPTY : figure(shown)}`;
    return page(c, { title: open ? `Map of ${open}` : 'Map', nav: 'map', body, script: 'map', wide: true });
  });
}

const EMPTY = html`<div class="empty"><h2>Nothing to map yet</h2>
<p>Each topic appears here, with arrows from its prerequisites.</p>
<div class="actions"><a class="button primary" href="/add/topic">Add a topic</a><a class="button" href="/add/outline">Paste an outline</a></div></div>`;

function breadcrumb({ trail, span }: VaultMap): Html | null {
  const steps = [{ id: null, title: 'Whole map' }, ...trail];
  const here = span ? `${span.from} to ${span.to}` : steps.pop()?.title;
  if (steps.length === 0) return null;
  return html`<nav class="map-trail" aria-label="Breadcrumb"><ol>
${steps.map(({ id, title }) => html`<li><a href="${mapHref(id)}">${title}</a></li>`)}
<li aria-current="page">${here}</li></ol></nav>`;
}

function figure(shown: VaultMap): Html {
  const { total, boxes, more_outside } = shown;
  const { svg, undrawn } = draw(shown);
  return html`<div class="map-frame"><p class="muted">${nodesIn(total)}, ${total.due} due, ${total.frontier} ready to learn.
${boxes.some(isFolded) && 'A stack holds many topics: click it to open it.'}</p>
<div class="map-controls">
<button type="button" class="button" data-map-key="+" aria-label="Zoom in">+</button>
<button type="button" class="button" data-map-key="-" aria-label="Zoom out">−</button>
<button type="button" class="button" data-map-key="0">Fit</button>
</div>${svg}</div>
<ul class="map-legend" aria-label="Legend">
<li>${STATUSES.map((status) => statusBadge(status))}</li>
${boxes.some((box) => 'assumed' in box && box.assumed) && html`<li>${statusBadge('assumed')} placed, and not yet tested</li>`}
<li>${DUE} take its test</li>
<li>${FRONTIER} learn it next</li>
${total.paused > 0 && html`<li>${PAUSED} out of the queue</li>`}
<li>prerequisite → what needs it</li>
${boxes.some(({ kind }) => kind === 'outside') && html`<li><span class="map-elsewhere"></span> elsewhere on the map</li>`}
</ul>
<p class="muted map-note" id="map-keys">Drag or use the arrow keys to move. Scroll, pinch or press <kbd>+</kbd> and
<kbd>-</kbd> to zoom, and <kbd>0</kbd> to fit.</p>
${undrawn > 0 && html`<p class="muted map-note">Arrows left out to keep the map legible: ${undrawn}. The list has them all.</p>`}
${more_outside > 0 && html`<p class="muted map-note">Linked topics elsewhere that are not shown: ${more_outside}. A topic’s own page names all its links.</p>`}
${listOf(shown)}`;
}
