import type { Context as Exchange, Hono } from 'hono';
import { html, raw } from 'hono/html';
import { renderSVG } from 'uqr';
import { devices, unpair } from '../actions/setup/devices.ts';
import type { Context } from '../vault/context.ts';
import { changeForm, sentIn } from '../web/change/form.ts';
import { writeDay } from '../web/dates.ts';
import type { Html } from '../web/layout.ts';
import type { Pairing } from './pairing.ts';

/** The server's part of the Settings page. */
export function devicesSection(c: Exchange, context: Context, pairing: Pairing): Html {
  return html`<section class="card"><h2>Your devices</h2>${deviceList(c, context)}${invitation(c, context, pairing)}</section>`;
}

export function addUnpairing(app: Hono, context: () => Context): void {
  app.post('/settings/unpair', async (c) => {
    const device = (await sentIn(c)).get('device') ?? '';
    if (devices(context(), {}).some(({ id }) => id === device)) unpair(context(), { device });
    return c.json({ location: '/settings' });
  });
}

function deviceList(c: Exchange, context: Context): Html[] {
  return devices(context, {}).map(({ id, name, paired }) => {
    const revoke = changeForm('/settings/unpair', { device: id }, html`<button class="button">Unpair</button>`);
    return html`<div class="notice-row"><p>${name}${id === c.get('device')?.id && ' (this one)'}
      <span class="muted">paired on ${writeDay(paired)}</span></p>${revoke}</div>`;
  });
}

function invitation(c: Exchange, { now }: Context, pairing: Pairing): Html {
  const link = pairing.invite(c.get('device')?.id, now);
  if (new URL(link).hostname === '127.0.0.1') {
    return html`<p class="muted">Only this computer can reach lstack now. To study on a phone, start it as <code>lstack serve --lan</code>.</p>
    <details><summary>Pair another browser</summary><p>Open <code>${link}</code> in it. It works once, within 15 minutes.</p></details>`;
  }
  const warning = html`<p class="notice warn">This connection is not encrypted. Use it only on a network that you trust.</p>`;
  return html`${link.startsWith('http:') && warning}<details><summary>Pair another device</summary>
    <div class="qr-code" role="img" aria-label="QR code of the pairing link">${raw(renderSVG(link, { border: 3 }))}</div>
    <p>Scan this, or open <code>${link}</code> there. It works once, within 15 minutes.</p></details>`;
}
