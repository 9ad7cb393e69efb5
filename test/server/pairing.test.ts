import { expect, test } from 'vitest';
import { serverApp } from '../../src/server/app.ts';
import { Pairing } from '../../src/server/pairing.ts';
import { node, type TestVault, vault } from '../vault.ts';

const LAN = 'http://192.0.2.7:4173';

/** No socket is opened: the app is called in this process. */
function served(v: TestVault, origin = LAN) {
  const pairing = new Pairing(v.tick);
  pairing.origins = [origin];
  const app = serverApp({ store: v.store, today: undefined, now: v.tick, warn: () => {} }, pairing);
  const get = async (url: string, headers = {}) => app.request(new URL(url, LAN).href, { headers });
  const pair = async () => ({ cookie: (await get(pairing.link)).headers.get('set-cookie')?.split(';')[0] ?? '' });
  return { app, pairing, get, pair };
}

const course = () => vault({ 'kb/a.md': node('a') });

test.each(['/', '/node/a', '/static/site.css', '/api/edition', '/manifest.webmanifest', 'http://127.0.0.1/'])(
  '%s is not served before pairing',
  async (path) => {
    expect((await served(course()).get(path)).status).toBe(401);
  },
);

test('a link pairs once, and the session outlasts a restart until it is revoked', async () => {
  const v = course();
  const first = served(v);
  const { link } = first.pairing;
  const session = await first.pair();
  expect((await first.get(link)).status).toBe(403);
  expect(v.read('.lstack/state/paired.json')).not.toContain(session.cookie.split('=')[1]);

  const second = served(v);
  expect((await second.get('/', session)).status).toBe(200);
  expect((await v.json(['serve', '--unpair'])).unpaired).toHaveLength(1);
  expect((await second.get('/', session)).status).toBe(401);
});

test('a link expires, and wrong ones bar all for a minute', async () => {
  const v = course();
  const { get, pairing } = served(v);
  const { link } = pairing;
  v.setDay('2026-03-10', '12:16');
  expect((await get(link)).status).toBe(403);
  for (let guess = 0; guess < 5; guess++) expect((await get(`/pair/${guess}`)).status).toBe(403);
  expect((await get(pairing.link)).status).toBe(429);
  v.setDay('2026-03-10', '12:18');
  expect((await get(pairing.link)).status).toBe(302);
});

test('a paired browser is still refused another host, origin or referrer', async () => {
  const { get, pair } = served(course());
  const session = await pair();
  expect((await get('http://other.example:4173/', session)).status).toBe(403);
  expect((await get('/', { ...session, origin: 'http://other.example' })).status).toBe(403);
  expect((await get('/quiz?node=a', { ...session, referer: 'http://other.example/' })).status).toBe(403);
  expect(await (await get('/quiz?node=a', { ...session, referer: `${LAN}/` })).text()).toContain('data-starts');
});

test("a tunnel's own name and origin are accepted", async () => {
  const { get, pair } = served(course(), 'https://laptop.example');
  const headers = { ...(await pair()), origin: 'https://laptop.example' };
  expect((await get('http://laptop.example/', headers)).status).toBe(200);
});
