import type { Hono } from 'hono';
import { html } from 'hono/html';
import { preview } from '../../actions/edit/decide.ts';
import { type Html, page } from '../layout.ts';
import type { Site } from '../site.ts';
import { changeForm, ownPage } from './form.ts';

export function addProposal(app: Hono, site: Site): void {
  app.get('/proposal/:id', (c) => {
    const shown = preview(site.context(), { proposal: c.req.param('id') });
    const decision = html`<div class="actions">
      <button class="button primary" name="write" value="yes" autofocus>Write it</button>
      <button class="button" name="write" value="no">Discard</button></div>`;
    const body = html`<h1>Write this change?</h1>
      <pre class="card change-preview">${shown.preview.split('\n').map(previewLine)}</pre>
      ${changeForm(`/proposal/${shown.proposal}`, { next: ownPage(c.req.query('next')) }, decision)}`;
    return page(c, { title: 'Preview', body });
  });
}

function previewLine(line: string): Html {
  const sign = /^\s*([+-]) ?/.exec(line)?.[1];
  if (sign === undefined) return html`${line}\n`;
  return sign === '+' ? html`<ins>${line}</ins>\n` : html`<del>${line}</del>\n`;
}
