import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { node, TODAY, vault } from '../vault.ts';
import { serve, serveUnpaired, tab } from './browser.ts';

const NOBODY = 65534;
const course = () => vault({ 'kb/a.md': node('a') });

test('the unpaired page is styled, fits a phone and says what to do', async () => {
  const { page } = await tab((await serveUnpaired(course())).url, { viewport: { width: 360, height: 740 } });
  expect((await page.goto('/node/a'))?.status()).toBe(401);
  expect(await page.locator('main').innerText()).toMatch(/not paired[\s\S]*lstack serve/);
  expect(await page.evaluate('getComputedStyle(document.querySelector(".masthead")).display')).toBe('flex');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

test('one browser stays paired with two vaults, also after a restart', async () => {
  const v = course();
  const [first, second] = await Promise.all([serveUnpaired(v), serveUnpaired(course())]);
  const { page } = await tab(first.url);
  await page.context().unrouteAll();
  for (const { link } of [first, second]) await page.goto(link);
  await page.goto('about:blank');
  first.child.kill();
  await first.exited;
  const again = await serveUnpaired(v, TODAY, '--port', new URL(first.url).port);
  for (const { url } of [again, second]) expect((await page.goto(`${url}/node/a`))?.status()).toBe(200);
});

test("the edition is open to this computer's scripts, and not through a tunnel", async () => {
  const { url } = await serveUnpaired(course());
  expect(await (await fetch(`${url}/api/edition`)).json()).toEqual({ edition: expect.any(String) });
  const passedOn = await fetch(`${url}/api/edition`, { headers: { 'x-forwarded-for': '192.0.2.7' } });
  expect([passedOn.status, await passedOn.json()]).toMatchObject([401, { error: { code: 'refused' } }]);
});

// Only root can run a program as another account.
test.runIf(process.platform === 'linux' && process.getuid?.() === 0)(
  'a cookie is of no use to another account',
  async () => {
    const { url, headers } = await serve(course());
    const script =
      'fetch(process.argv[1], { headers: { cookie: process.argv[2] } }).then((r) => console.log(r.status))';
    const statusAs = (uid: number, cookie: string) =>
      Number.parseInt(
        execFileSync(process.execPath, ['-e', script, url, cookie], { uid, cwd: '/', env: {}, encoding: 'utf8' }),
        10,
      );
    expect(statusAs(0, headers.cookie)).toBe(200);
    for (const start of ['=0.', `=${NOBODY}.`, '='])
      expect(statusAs(NOBODY, headers.cookie.replace('=0.', start))).toBe(401);
  },
);
