import type { Context as Exchange, Hono } from 'hono';
import { html, raw } from 'hono/html';
import { renderSVG } from 'uqr';
import { settings } from '../../actions/look/vault-facts.ts';
import { devices, unpair } from '../../actions/setup/devices.ts';
import { changeForm, field, previewButton, sentIn } from '../change/form.ts';
import { SETTING_FIELDS } from '../change/setting-fields.ts';
import { writeDay } from '../dates.ts';
import { type Html, page } from '../layout.ts';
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
        <a class="button" href="/check">Check my notes</a></section>
      <section class="card"><h2>Your devices</h2>${deviceList(c, site)}${invitation(site)}</section></div>`;
    return page(c, { title: 'Settings', nav: 'settings', body });
  });

  app.post('/settings/unpair', async (c) => {
    const device = (await sentIn(c)).get('device') ?? '';
    if (devices(site.context(), {}).some(({ id }) => id === device)) unpair(site.context(), { device });
    return c.json({ location: '/settings' });
  });
}

function deviceList(c: Exchange, site: Site): Html[] {
  return devices(site.context(), {}).map(({ id, name, paired }) => {
    const revoke = changeForm('/settings/unpair', { device: id }, html`<button class="button">Unpair</button>`);
    return html`<div class="notice-row"><p>${name}${id === c.get('device')?.id && ' (this one)'}
      <span class="muted">paired on ${writeDay(paired)}</span></p>${revoke}</div>`;
  });
}

function invitation({ pairing }: Site): Html {
  if (pairing === undefined) {
    return html`<p class="muted">Only this computer can reach lstack now. To study on a phone, start it as <code>lstack serve --lan</code>.</p>`;
  }
  const { link } = pairing;
  const warning = html`<p class="notice warn">This connection is not encrypted. Use it only on a network that you trust.</p>`;
  return html`${link.startsWith('http:') && warning}<details><summary>Pair another device</summary>
    <div class="qr-code" role="img" aria-label="QR code of the pairing link">${raw(renderSVG(link, { border: 3 }))}</div>
    <p>Scan this, or open <code>${link}</code> there. It works once.</p></details>`;
}
