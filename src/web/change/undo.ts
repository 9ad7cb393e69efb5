import type { Hono } from 'hono';
import { html } from 'hono/html';
import { undoToShow } from '../../actions/edit/decide.ts';
import { withDays } from '../dates.ts';
import { page } from '../layout.ts';
import type { Site } from '../site.ts';
import { changeForm } from './form.ts';

/** The page that asks before an undo removes cards that were answered since. Opening it changes nothing. */
export function addUndo(app: Hono, site: Site): void {
  app.get('/undo', (c) => {
    const shown = undoToShow(site.context(), { apply: c.req.query('apply') ?? '' });
    if (shown === null) {
      c.status(404);
      const body = html`<div class="empty"><h1>This change can no longer be undone</h1>
        <p>It was undone already, or another came after it.</p>
        <div class="actions"><a class="button primary" href="/">Go to Today</a></div></div>`;
      return page(c, { title: 'Undo', body, follows: false });
    }
    const decision = html`<div class="actions change-decision">
      <a class="button primary" href="/" autofocus>Keep it</a>
      <button class="button" name="write" value="yes">Take it back</button></div>`;
    const body = html`<h1>Take this back?</h1>
      <section class="card change-preview"><p dir="auto">${withDays(shown.preview)}</p></section>
      ${changeForm('/undo', { apply: shown.apply }, decision)}`;
    return page(c, { title: 'Undo', body, follows: false });
  });
}
