import fs from 'node:fs';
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

/** A tenth of a second of silence, as 8-bit mono at 8 kHz. */
const SILENCE = Buffer.concat([
  Buffer.from('524946464403000057415645666d74201000000001000100401f0000401f0000010008006461746120030000', 'hex'),
  Buffer.alloc(800, 128),
]);

test('every recording of a side plays in turn, and a broken one is passed over', async () => {
  const card = 'Listen ![](1.wav) ![](bad.wav) ![](2.wav)::Heard ![](3.wav) ![](4.wav)';
  const v = vault({
    'kb/a.md': node('a', { status: 'reviewing', next_review: '2027-01-01' }, card),
    'kb/bad.wav': 'x',
  });
  for (const name of [1, 2, 3, 4]) fs.writeFileSync(v.path(`kb/${name}.wav`), SILENCE);
  const { page } = await visit(v);
  await page.addInitScript(() => {
    window.heard = '';
    document.addEventListener('ended', ({ target }) => (window.heard += target.src.match(/(\d)\.wav/)[1]), true);
  });
  await page.getByRole('link', { name: 'Review your cards' }).click();
  await page.waitForFunction(() => window.heard === '12');
  await press(page, 'Space', 'good · 2 days');
  await page.waitForFunction(() => window.heard.length === 4);
  expect(await page.evaluate(() => window.heard)).toBe('1234');
});

test('a typed card opens with its box, and Enter alone turns it over', async () => {
  const written = 'cat::gato <!--typed-->\n\ndog::perro <!--typed-->';
  const { page } = await visit(
    vault({ 'kb/a.md': node('a', { status: 'reviewing', next_review: '2027-01-01' }, written) }),
  );
  await page.getByRole('link', { name: 'Review your cards' }).click();
  await page.locator('textarea:focus').waitFor();
  await page.keyboard.type('gato');
  await press(page, 'Enter', 'good · 2 days');
  await sees(page, 'Correct');
  await press(page, 'Space', 'dog');
  await press(page, 'Enter', 'perro');
});
