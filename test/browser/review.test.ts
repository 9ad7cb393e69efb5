import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { deck, node, vault } from '../vault.ts';
import { visit } from './browser.ts';

const cards = (count: number) =>
  vault({ 'kb/a.md': node('a', { status: 'reviewing', next_review: '2027-01-01' }, deck('a', count)) });
const sees = (page: Page, text: string) => page.locator('main').getByText(text).first().waitFor();

async function press(page: Page, key: string, expected: string) {
  await page.keyboard.press(key);
  await sees(page, expected);
}

test("Today's button leads through the cards, at two keys a card", async () => {
  const v = cards(2);
  const { page } = await visit(v);
  await page.getByRole('link', { name: 'Review your cards' }).click();
  await sees(page, 'Question a-1');
  expect(await page.content()).not.toContain('key-a');
  await press(page, 'Space', 'key-a-1');
  await press(page, '1', 'Question a-2');
  await press(page, 'u', 'key-a-1');
  await press(page, '3', 'Question a-2');
  await press(page, 'Space', 'key-a-2');
  await press(page, 'Space', 'results');
  await press(page, 'Space', '2 of 2 at the first try');
  await page.goto('/');
  await sees(page, 'Done: 2 cards.');
});

test('a card is mended from its answer, through a preview, and the review goes on', async () => {
  const v = cards(2);
  const { page } = await visit(v);
  await page.getByRole('link', { name: 'Review your cards' }).click();
  await page.getByRole('button', { name: 'show the answer' }).click();
  await page.getByRole('link', { name: 'edit card' }).click();
  await page.getByLabel('Back').fill('a better answer');
  await page.getByRole('button', { name: 'Preview the change' }).click();
  await sees(page, 'Write this change?');
  expect(v.read('kb/a.md')).not.toContain('a better answer');
  await page.getByRole('button', { name: 'Write it' }).click();
  await page.getByRole('button', { name: 'good' }).click();
  await sees(page, 'Question a-2');
  expect(v.read('kb/a.md')).toContain('Question a-1::a better answer');
});
