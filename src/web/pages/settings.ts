import type { Hono } from 'hono';
import { html } from 'hono/html';
import { settings } from '../../actions/look/vault-facts.ts';
import { changeForm, field, previewButton } from '../change/form.ts';
import { SETTING_FIELDS } from '../change/setting-fields.ts';
import { page } from '../layout.ts';
import type { Site } from '../site.ts';

export function addSettings(app: Hono, site: Site): void {
  app.get('/settings', (c) => {
    const now = settings(site.context(), {});
    const fields = SETTING_FIELDS.map(({ name, label, help, range, of }) => {
      const kind = range ? html`type="number" min="${range[0]}" max="${range[1]}" required` : html`type="date"`;
      return field(label, html`<input name="${name}" value="${of(now)}" ${kind}>`, help);
    });
    const body = html`<div class="settings"><h1>Settings</h1>
      <section class="card"><h2>Your plan</h2>${changeForm('/change/settings', { next: '/' }, html`${fields}${previewButton()}`)}</section>
      <section class="card"><h2>Your notes</h2><p class="muted">Find broken links, cards that cannot be read, and what a sync has put wrong.</p>
        <a class="button" href="/check">Check my notes</a>
        <a class="button" href="/export">Export to Anki</a></section>
      ${site.host.settings?.(c)}</div>`;
    return page(c, { title: 'Settings', nav: 'settings', body });
  });
}
