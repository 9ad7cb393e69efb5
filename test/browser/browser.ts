import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { type TestVault, TODAY } from '../vault.ts';

const PROGRAM = fileURLToPath(new URL('../../.lstack/lstack.mjs', import.meta.url));
const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The built `lstack serve` over a vault, on a free port and on TODAY, until the test ends. */
export async function serveUnpaired(v: TestVault, today: string = TODAY, ...flags: string[]) {
  const args = [PROGRAM, 'serve', '--port', '0', '--today', today, ...flags];
  const child = spawn(process.execPath, args, { cwd: v.root, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  const [printed] = await Promise.race([once(child.stdout, 'data'), exited]);
  const url = /http:\/\/[\d.:]+/.exec(String(printed))?.[0];
  if (url === undefined) throw new Error(`lstack serve printed no address: ${printed}`);
  const link = /http\S+\/pair\/\S+/.exec(String(printed))?.[0] ?? '';
  return { url, link, child, exited, printed: String(printed) };
}

/** The cookie of each server that `serve` has paired with, as `name=value`, by the server's address. */
export const cookies = new Map<string, string>();

/** Serves and pairs. Every `tab` of this address is paired, and `fetch` is with the returned `headers`. */
export async function serve(v: TestVault, today: string = TODAY, ...flags: string[]) {
  const served = await serveUnpaired(v, today, ...flags);
  const cookie = (await fetch(served.link, { redirect: 'manual' })).headers.get('set-cookie')?.split(';')[0] ?? '';
  cookies.set(served.url, cookie);
  onTestFinished(() => void cookies.delete(served.url));
  return { ...served, headers: { cookie } };
}

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

function launch() {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const executablePath = BROWSER_NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(
    (file) => fs.existsSync(file),
  );
  if (executablePath === undefined) throw new Error('The browser tests need chromium on the PATH.');
  return chromium.launch({
    executablePath,
    // Chromium refuses to run its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}

/**
 * A fresh tab, in which `page.goto('/quiz')` leads to `url`. The test fails if `problems` holds anything at its end:
 * console errors, which include breaches of the content policy, and requests to another origin.
 * A test that expects some takes them out. A reply with a status of 4xx is an answer, and no problem.
 */
export async function tab(url: string, options: BrowserContextOptions = {}) {
  browser ??= launch();
  const context = await (await browser).newContext({ baseURL: url, ...options });
  context.setDefaultTimeout(20_000);
  const [name, value] = cookies.get(url)?.split('=') ?? [];
  if (name && value) await context.addCookies([{ name, value, url, httpOnly: true }]);
  const problems: string[] = [];
  context.on('console', (message) => {
    if (message.type() === 'error' && !/status of 4\d\d/.test(message.text())) problems.push(message.text());
  });
  context.on('weberror', (error) => problems.push(String(error.error())));
  await context.route(
    (address) => address.origin !== url,
    (route) => {
      problems.push(`A request left for ${route.request().url()}`);
      return route.abort();
    },
  );
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  return { page: await context.newPage(), problems };
}

/** Serves the vault and opens one of its pages. */
export async function visit(v: TestVault, address = '/', options: BrowserContextOptions = {}) {
  const { url } = await serve(v);
  const opened = await tab(url, options);
  await opened.page.goto(address);
  return { ...opened, url };
}
