import fs from 'node:fs';
import { expect, test } from 'vitest';
import { serverApp } from '../../src/server/app.ts';
import { Pairing } from '../../src/server/pairing.ts';
import { node, type TestVault, vault } from '../vault.ts';

const LAN = 'http://192.0.2.7:4173';

/** No socket is opened: the app is called in this process. */
function served(v: TestVault, origin = LAN) {
  const pairing = new Pairing();
  pairing.origins = [origin];
  const app = serverApp({ store: v.store, today: undefined, now: v.tick, warn: () => {} }, pairing);
  const get = async (url: string, headers = {}) => app.request(new URL(url, LAN).href, { headers });
  const pair = async () => ({ cookie: (await get(pairing.link)).headers.get('set-cookie')?.split(';')[0] ?? '' });
  return { app, pairing, get, pair };
}

const course = () => vault({ 'kb/a.md': node('a') });

test.each(['/', '/node/a', '/api/edition', '/manifest.webmanifest', 'http://127.0.0.1/'])(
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

test("the terminal's link outlasts time, wrong links, a HEAD and a visit to Settings", async () => {
  const v = course();
  const { app, get, pair, pairing } = served(v);
  const shown: string[] = [];
  pairing.onRenewed = (link) => shown.push(link);
  const session = await pair();
  v.setDay('2026-03-12', '12:16');
  await get('/settings', session);
  for (let guess = 0; guess < 9; guess++) expect((await get(`/pair/${guess}`)).status).toBe(403);
  await app.request(pairing.link, { method: 'HEAD' });
  await get(pairing.link, session);
  expect(shown).toEqual([pairing.link]);
  expect((await get('/', await pair())).status).toBe(200);
});

test('the link under Settings ends with one use, with time, and with the browser that saw it', async () => {
  const v = course();
  const { get, pair } = served(v);
  const session = await pair();
  const invite = async () => /\/pair\/[\w-]+/.exec(await (await get('/settings', session)).text())?.[0] ?? '';
  const used = await invite();
  expect([(await get(used)).status, (await get(used)).status]).toEqual([302, 403]);
  const old = await invite();
  v.setDay('2026-03-10', '13:00');
  expect((await get(old)).status).toBe(403);
  const kept = await invite();
  await v.json(['serve', '--unpair']);
  expect((await get(kept)).status).toBe(403);
});

test.skipIf(process.platform === 'win32')("the list of browsers is its owner's alone, whatever it was", async () => {
  const v = course();
  const file = v.path('.lstack/state/paired.json');
  await served(v).pair();
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  fs.chmodSync(file, 0o666);
  await served(v).pair();
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toHaveLength(2);
});

test('a vault that cannot store the pairing opens until the server stops', async () => {
  const v = course();
  v.write('.lstack/state/paired.json/in-the-way', '');
  const { get, pair } = served(v);
  expect((await get('/node/a', await pair())).status).toBe(200);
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
