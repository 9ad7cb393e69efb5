import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { browserOptions } from '../../scripts/bundle/for-browser.mjs';
import { pdf } from '../documents/files.ts';
import { packageOf } from '../import/anki/package.mjs';
import { deck, keyOf, node, TODAY } from '../vault.ts';
import { tab } from './browser.ts';

const sees = (page: Page, text: string) => page.locator('main').getByText(text).first().waitFor();
const press = (page: Page, name: string) => page.getByRole('button', { name }).first().click();

let engine = '';
let imports: string[] = [];
beforeAll(async () => {
  const entryPoints = ['test/browser/memory-host.ts'];
  const { outputFiles, metafile } = await build({ ...browserOptions(), entryPoints, write: false, metafile: true });
  engine = outputFiles[0].text;
  imports = Object.values(metafile.outputs).flatMap((output) => output.imports.map(({ path }) => path));
});

/** One tab runs the engine over these files. Another shows the pages, and a relay carries its requests to the first. */
async function inMemory(files: Record<string, string>) {
  const relay = createServer(async (request, response) => {
    const sent = [`${url}${request.url}`, request.method, request.headers, [...(await buffer(request))]];
    const reply = await hostTab.evaluate((args) => host.answer(...args), sent).catch(() => null);
    response.writeHead(reply?.status ?? 500, reply?.headers).end(reply?.body);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void relay.close().closeAllConnections());
  const url = `http://127.0.0.1:${relay.address().port}`;
  const { page: hostTab } = await tab(url, { timezoneId: 'UTC' });
  await hostTab.addScriptTag({ content: engine });
  const all = { 'lstack.yaml': 'title: Biology\n', ...files };
  await hostTab.evaluate((args) => host.open(...args), [all, Date.parse(`${TODAY}T12:00Z`)]);
  const read = (path: string) => hostTab.evaluate((one) => host.read(one), path);
  const names = (folder: string) => hostTab.evaluate((one) => host.names(one), folder);
  return { page: (await tab(url)).page, read, names };
}

test('the bundle imports nothing, and names no module of Node', () => {
  expect(imports).toEqual([]);
  expect(engine).not.toMatch(/["']node:\w/);
});

test('a quiz is taken, previewed, written and undone', async () => {
  // The comment sends this header past the fast path, to the general reader.
  const note = node('a', { kind: 'concept # for now' }, deck('a', 2));
  const { page, read } = await inMemory({ 'kb/a.md': note });
  await page.goto('/');
  await page.locator('main a.button.primary').first().click();
  for (const [at, last] of ['next', 'results'].entries()) {
    await sees(page, `Question ${at + 1} of 2`);
    await page.getByLabel('Your answer').fill(keyOf(await page.innerText('#quiz-prompt')));
    for (const name of ['submit', 'certain', last]) await press(page, name);
  }
  await sees(page, '2 of 2 at the first try');
  expect(await read('kb/a.md')).toBe(note);
  await page.keyboard.press('y');
  await press(page, 'Save my choices');
  await sees(page, 'Written: About a.');
  expect(await read('kb/a.md')).toContain('status: reviewing');
  expect(await read('kb/index.md')).toContain('About a');
  await press(page, 'undo');
  await expect.poll(() => read('kb/a.md')).toBe(note);
});

test('a review shows math and a figure, and its grade reaches the evidence', async () => {
  const { page, read, names } = await inMemory({
    'kb/a.md': node('a', { status: 'reviewing', next_review: '2027-01-01' }, 'Is ![[a.svg]] $\\frac{n}{2}$?::Yes'),
    'assets/a.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>',
  });
  await page.goto('/');
  await page.getByRole('link', { name: 'Review your cards' }).click();
  await page.locator('#quiz-prompt .katex .mfrac').waitFor();
  await expect.poll(() => page.locator('#quiz-prompt img').evaluate((img) => img.naturalWidth)).toBe(40);
  for (const name of ['show the answer', 'good']) await press(page, name);
  await sees(page, 'results');
  const evidence = await Promise.all((await names('log/evidence')).map((name) => read(`log/evidence/${name}`)));
  expect(evidence.join('')).toContain('"verdict":"correct"');
});

const NOTES = [{ fields: ['What is <img src="leaf.png">?', 'hoja'] }];

test.each([
  ['new.apkg', packageOf(NOTES, { media: { 'leaf.png': 'a picture' } }), 'hoja'],
  ['old.apkg', packageOf(NOTES, { layout: 'legacy2', media: { 'leaf.png': 'a picture' } }), 'hoja'],
  ['latin.csv', Buffer.from('Front,Back\nel niño pequeño,the café\n', 'latin1'), 'niño'],
])('%s is previewed, imported and undone', async (name, bytes, word) => {
  const { page, read, names } = await inMemory({});
  await page.goto('/add/import');
  await page.setInputFiles('input[type=file]', {
    name,
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(bytes),
  });
  await press(page, 'Preview the change');
  await sees(page, 'Write this change?');
  expect(await names('kb')).toEqual([]);
  await press(page, 'Write it');
  await sees(page, '1 new card');
  const notes = await Promise.all((await names('kb')).map((file) => read(`kb/${file}`)));
  expect(notes.join('')).toContain(word);
  const [media] = await names('assets');
  if (name.endsWith('.apkg')) expect(await read(`assets/${media}/leaf.png`)).toBe('a picture');
  await press(page, 'Undo');
  await page.waitForURL(/undone=/);
  expect([await names('assets'), (await names('kb')).length]).toEqual([[], notes.length - 1]);
});

test('every other page opens, and one of a PDF says where that is read', async () => {
  const { page } = await inMemory({ 'kb/a.md': node('a'), 'sources/book.pdf': String(pdf(['Heaps'])) });
  for (const address of [
    '/node/a',
    '/graph',
    '/progress',
    '/glossary',
    '/search?q=about',
    '/check',
    '/settings',
    '/add',
  ]) {
    expect((await page.goto(address))?.status(), address).toBe(200);
  }
  await page.goto('/source/sources/book.pdf');
  await sees(page, 'only the command line reads');
});
