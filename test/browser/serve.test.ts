import { expect, test } from 'vitest';
import { deck, node, vault } from '../vault.ts';
import { serve, visit } from './browser.ts';

test('a busy port gets a message that names another', async () => {
  const v = vault();
  const { port } = new URL((await serve(v)).url);
  const { message, exit } = await v.refuses(['serve', '--port', port]);
  expect(message).toContain(`Port ${port} is already in use`);
  expect(message).toContain(`--port ${Number(port) + 1}`);
  expect(exit).toBe(1);
});

test.each(['65536', '-1', 'eighty', ''])('the port "%s" is a usage error', async (port) => {
  expect(await vault().refuses(['serve', '--port', port])).toMatchObject({ code: 'usage', exit: 2 });
});

test('it serves the day of --today, and Ctrl+C stops it while a connection is open', async () => {
  const { url, headers, child, exited } = await serve(vault(), '2027-01-15');
  expect(await (await fetch(url, { headers })).text()).toContain('15 Jan 2027');
  child.kill('SIGINT');
  expect(await exited).toEqual([0, null]);
});

test('Today fits a phone, and the keyboard starts the drill one step past the skip link', async () => {
  const v = vault({ 'kb/a.md': node('a', {}, deck('a', 4)).replace('About a', 'W'.repeat(200)) });
  const { page } = await visit(v, '/', { viewport: { width: 360, height: 740 } });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
  await page.keyboard.press('Enter');
  await page.waitForURL(/quiz/);
  await expect.poll(() => page.locator('main').innerText(), { timeout: 20_000 }).toMatch(/Question a-\d/);
});
