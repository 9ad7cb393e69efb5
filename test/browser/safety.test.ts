import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { deck, node, TODAY, tempDir, vault } from '../vault.ts';
import { cookies, serve, tab, visit } from './browser.ts';

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><title>private</title></svg>';
const JSON_TYPE = { 'content-type': 'application/json' };
const START = JSON.stringify({ fields: [['node', 'a']] });
const PAGES = ['/', '/quiz', '/graph', '/node/a', '/search?q=about', '/glossary', '/progress'];

/** `fetch` would tidy the path, and lets nobody choose the Host. */
async function ask(url: string, path: string, options: http.RequestOptions = {}, body?: string) {
  const headers = { cookie: cookies.get(url), ...options.headers };
  const request = http.request(url, { ...options, headers, path, agent: false });
  request.end(body);
  const [response] = await once(request, 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** Stands in for another site, and notes what it is asked for. */
async function otherSite() {
  const asked: unknown[] = [];
  const server = http.createServer((request, response) => {
    asked.push(request.url);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked };
}

const withProse = (prose: string) => node('a').replace('What a is.', prose);

test('it binds to 127.0.0.1 only', async () => {
  // The address that it prints is the one that its socket reports.
  expect(new URL((await serve(vault())).url).hostname).toBe('127.0.0.1');
});

test('it answers only to its own names', async () => {
  const { url } = await serve(vault({ 'kb/a.md': node('a'), 'assets/a.svg': SVG }));
  const { port } = new URL(url);
  for (const name of ['other.example', 'localhost.other.example', '127.0.0.1.other.example']) {
    for (const page of ['/', '/file/assets/a.svg', '/static/site.css']) {
      expect((await ask(url, page, { headers: { host: `${name}:${port}` } })).status).toBe(403);
    }
  }
  expect((await ask(url, '/', { headers: { host: `localhost:${port}` } })).body).toContain('About a');
});

test('another site can neither read nor post, and is granted nothing', async () => {
  const v = vault({ 'kb/a.md': node('a') });
  const [{ url }, other] = await Promise.all([serve(v), otherSite()]);
  for (const from of [{ origin: other.url }, { origin: 'null' }, { 'sec-fetch-site': 'same-site' }]) {
    for (const method of ['GET', 'POST', 'OPTIONS']) {
      const reply = await ask(url, method === 'GET' ? '/' : '/quiz/start', {
        method,
        headers: { ...JSON_TYPE, ...from },
      });
      expect(reply.status).toBe(403);
      expect(Object.keys(reply.headers).join()).not.toContain('access-control');
    }
  }
  expect(v.evidence()).toEqual([]);
  const own = await ask(url, '/quiz/start', { method: 'POST', headers: { ...JSON_TYPE, origin: url } }, START);
  expect(v.evidence()).not.toEqual([]);
  expect(Object.keys(own.headers).join()).not.toContain('access-control');
});

test('a link on another site opens a page, but begins no quiz', async () => {
  const { url } = await serve(vault());
  const headers = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' };
  expect((await ask(url, '/', { headers })).status).toBe(200);
  expect((await ask(url, '/quiz?style=drill', { headers })).status).toBe(403);
});

test('a post must be JSON, and of a limited size', async () => {
  const v = vault({ 'kb/a.md': node('a') });
  const { url } = await serve(v);
  const post = async (headers: http.OutgoingHttpHeaders, body: string) =>
    (await ask(url, '/quiz/start', { method: 'POST', headers }, body)).status;
  for (const type of ['text/plain', 'application/x-www-form-urlencoded', 'text/plain; application/json']) {
    expect(await post({ 'content-type': type }, START)).toBe(415);
  }
  expect(await post(JSON_TYPE, '{"fields":')).toBe(400);
  const large = `${START}${' '.repeat(1024 * 1024)}`;
  expect(await post(JSON_TYPE, large)).toBe(413);
  expect(await post({ ...JSON_TYPE, 'transfer-encoding': 'chunked' }, large)).toBe(413);
  expect(v.evidence()).toEqual([]);
});

test('every page has the strict policy, and the browser holds to it', async () => {
  const { page, problems, url } = await visit(vault({ 'kb/a.md': node('a') }));
  for (const address of [...PAGES, '/nowhere']) {
    const policy = (await ask(url, address)).headers['content-security-policy'].split('; ');
    expect(policy).toEqual(
      expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
    );
  }
  await page.evaluate(`document.body.append(Object.assign(document.createElement('script'), { text: 'ran = 1' }))`);
  expect(await page.evaluate('window.ran')).toBeUndefined();
  await expect.poll(() => problems.join()).toContain('Content Security Policy');
  problems.length = 0;
});

test('note text stays text, and no request leaves for another site', async () => {
  const other = await otherSite();
  const markup = '<img src=x onerror="ran=1"><script>ran=1</script>';
  const remote = `![far](${other.url}/a.png) <img src="${other.url}/b.png"> <iframe src="${other.url}"></iframe>`;
  const note = withProse(`${markup}\n\n[go](javascript:ran=1) ${remote}`).replace('About a', `About ${markup}`);
  const { page } = await visit(vault({ 'kb/a.md': note }));
  expect(await page.locator('main').innerText()).toContain(markup);
  for (const address of [...PAGES, `/search?q=${encodeURIComponent(`">${markup}`)}`]) {
    expect((await page.goto(address))?.status(), address).toBe(200);
    expect(await page.locator('[onerror], iframe, a[href^="javascript"]').count(), address).toBe(0);
    expect(await page.evaluate('window.ran'), address).toBeUndefined();
  }
  expect(other.asked).toEqual([]);
});

test('an SVG shows, but runs no script even in a tab of its own', async () => {
  const scripted = SVG.replace('</svg>', '<script>document.documentElement.id = "ran"</script></svg>');
  const v = vault({ 'kb/a.md': withProse('![figure](../assets/b.svg)'), 'assets/b.svg': scripted });
  const { page, problems } = await visit(v, '/node/a');
  await expect.poll(() => page.evaluate('document.querySelector(`main img[src$="b.svg"]`).naturalWidth')).toBe(9);
  await page.goto('/file/assets/b.svg');
  expect(await page.evaluate('document.documentElement.id')).toBe('');
  await expect.poll(() => problems.join()).toContain('sandboxed');
  problems.length = 0;
});

test('only the pictures of the vault are served: no text, dot folder or evidence, and nothing outside it', async () => {
  const closed = ['kb/a.md', 'problems/bank.json', 'sources/keys.txt', 'sources/page.html', 'log/evidence/a.jsonl'];
  const hidden = ['.obsidian/a.svg', 'kb/.trash/a.svg', 'assets/.a.svg', 'log/evidence/a.svg'];
  const open = 'assets/图 100% #1?.SVG';
  const v = vault(Object.fromEntries([...closed, ...hidden, open].map((file) => [file, SVG])));
  const outside = tempDir();
  fs.writeFileSync(path.join(outside, 'a.svg'), SVG);
  const links = {
    'assets/out.svg': path.join(outside, 'a.svg'),
    'assets/dot.svg': v.path('.obsidian/a.svg'),
    'assets/bank.svg': v.path('problems/bank.json'),
  };
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, v.path(link));
  fs.symlinkSync(outside, v.path('elsewhere'));
  const up = ['../', '%2e%2e/', '..%2f', '..%5c'].map((step) => `${step}${path.basename(outside)}/a.svg`);
  const odd = ['lstack.yaml', 'elsewhere/a.svg', `${outside}/a.svg`, 'kb/a.md%00.svg', '%E0%A4%A.svg', 'assets'];

  const { url } = await serve(v);
  for (const file of [...closed, ...hidden, ...Object.keys(links), ...up, ...odd]) {
    const { status, body } = await ask(url, `/file/${file}`);
    expect([400, 404], file).toContain(status);
    expect(body, file).not.toContain('private');
  }
  const served = await ask(url, `/file/${open.split('/').map(encodeURIComponent).join('/')}`);
  expect(served).toMatchObject({ body: SVG, headers: { 'content-type': 'image/svg+xml' } });
  expect(served.headers['x-content-type-options']).toBe('nosniff');
});

test('no key reaches the browser before its answer', async () => {
  const v = vault({ 'kb/a.md': node('a', {}, deck('a', 4)) });
  // The server reads the real clock, and the quiz must not look expired to it.
  v.now = new Date();
  const { url } = await serve(v);
  const started = await ask(url, '/quiz/start', { method: 'POST', headers: JSON_TYPE }, START);
  const proctor = (...words: string[]) => v.json(['--today', TODAY, 'proctor', ...words]);
  if ((await proctor('status')).phase === 'prediction') await proctor('predict', 'none');
  await proctor('next');
  const { page } = await tab(url);
  const received: Promise<string>[] = [];
  page.on('response', (response) => received.push(response.text()));
  await page.goto('/quiz');
  const all = [started.body, (await ask(url, '/')).body, ...(await Promise.all(received))].join();
  expect(all).toMatch(/Question a-\d/);
  expect(all).not.toContain('key-a-');
});
