import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { node, vault } from '../vault.ts';
import { visit } from './browser.ts';

const long = (last: string) => node('a').replace('What a is.', `${'A paragraph.\n\n'.repeat(80)}${last}`);

/** Two, so that the page has had the chance to act on the first. */
async function twoPolls(page: Page) {
  await page.waitForResponse('**/api/edition');
  await page.waitForResponse('**/api/edition');
}

test('an open note shows an edit by itself, and stays where it was scrolled to', async () => {
  const v = vault({ 'kb/a.md': long('The old ending.') });
  const { page } = await visit(v, '/node/a');
  await page.evaluate('scrollTo({ top: 900, behavior: "instant" })');
  v.write('kb/a.md', long('The new ending.'));
  await page.getByText('The new ending.').waitFor();
  await expect.poll(() => page.evaluate('scrollY')).toBe(900);
});

test('a refresh waits for as long as typed text would be lost', async () => {
  const v = vault({ 'kb/a.md': node('a') });
  const { page } = await visit(v, '/');
  const search = page.getByRole('searchbox');
  await search.fill('half a wor');
  v.write('kb/b.md', node('b'));
  await twoPolls(page);
  expect(await search.inputValue()).toBe('half a wor');
  expect(await page.getByText('About b').count()).toBe(0);
  await search.fill('');
  await page.getByText('About b').first().waitFor();
});

test('the quiz page does not follow the vault', async () => {
  const { page } = await visit(vault({ 'kb/a.md': node('a') }), '/quiz');
  expect(await page.locator('[aria-current="page"]').first().textContent()).toBe('Quiz');
  expect(await page.locator('script[src$="follow.js"]').count()).toBe(0);
});
