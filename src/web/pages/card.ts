import type { Hono } from 'hono';
import { html } from 'hono/html';
import { cardToEdit } from '../../actions/proctor/card-to-edit.ts';
import { changeForm, ownPage } from '../change/form.ts';
import { type Html, page } from '../layout.ts';
import type { Site } from '../site.ts';

export function addCard(app: Hono, site: Site): void {
  app.get('/card', (c) => {
    const { node = '', card = '' } = c.req.query();
    const next = ownPage(c.req.query('next'));
    const { front, back, form, suspended } = cardToEdit(site.context(), { node, card });
    const isCloze = form === 'cloze';
    const fields = html`${side('front', isCloze ? 'Text, with its gaps' : 'Front', front)}
      ${isCloze ? '' : side('back', 'Back', back)}
      <div class="actions">
        <button class="button primary">Preview the change</button>
        <a class="button" href="${next}">Cancel</a>
        <button class="button" name="instead" value="${suspended ? 'resume' : 'suspend'}" formnovalidate>${suspended ? 'Resume' : 'Suspend'}</button>
        <button class="button" name="instead" value="delete" formnovalidate>Delete</button>
      </div>`;
    const body = html`<h1>Edit the card</h1>
      <p class="muted">It keeps its history. A suspended card stays in its note and is not asked.</p>
      ${changeForm('/change/card', { node, card, next }, fields)}`;
    return page(c, { title: 'Edit the card', body });
  });
}

/** A browser drops a line end that comes first in a text area, so one is put there. */
function side(name: string, label: string, text: string): Html {
  return html`<label class="change-field">${label}
    <textarea name="${name}" rows="${Math.min(12, text.split('\n').length + 2)}" dir="auto" required>\n${text}</textarea></label>`;
}
