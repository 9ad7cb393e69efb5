import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { node, vault } from '../vault.ts';
import { visit } from './browser.ts';

const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="300" font-size="24">
  <text x="70" y="70">atrium</text><text x="370" y="220">ventricle</text></svg>`;

/** A drag's two ends on the screen, from fractions of the picture. */
async function ends(page: Page, [left, top, right, bottom]: number[]) {
  await page.locator('.masks').scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator('.masks').boundingBox();
  return [
    { x: x + left * width, y: y + top * height },
    { x: x + right * width, y: y + bottom * height },
  ];
}

async function drag(page: Page, box: number[]) {
  const [from, to] = await ends(page, box);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
}

async function write(page: Page) {
  await page.getByRole('button', { name: 'Preview the change' }).click();
  await page.getByRole('button', { name: 'Write it' }).click();
  await page.getByText('Written to your notes.').waitFor();
}

test('masks are dragged over an uploaded picture, and cover it until the card is turned', async () => {
  const v = vault();
  const { page } = await visit(v, '/add/picture?topic=Heart');
  await page
    .getByLabel('Or upload one')
    .setInputFiles({ name: 'My heart.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(PICTURE) });
  await drag(page, [0.1, 0.1, 0.3, 0.3]);
  await drag(page, [0.8, 0.7, 0.6, 0.5]);
  await drag(page, [0.7, 0.6, 0.7, 0.7]);
  await write(page);
  expect(v.read('kb/heart.md')).toContain(
    '1 rect left=.1 top=.1 width=.2 height=.2\n2 rect left=.6 top=.6 width=.2 height=.2',
  );

  await page.goto('/');
  await page.getByRole('link', { name: 'Review your cards' }).click();
  const colours = () =>
    page.locator('.mask:visible').evaluateAll((all) => all.map((mask) => getComputedStyle(mask).backgroundColor));
  await expect.poll(() => page.locator('.occlusion img').evaluate((img) => img.naturalWidth)).toBe(600);
  await page.emulateMedia({ forcedColors: 'active' });
  expect(await colours()).toEqual(['rgb(255, 235, 162)', 'rgb(255, 142, 142)']);
  await page.getByRole('button', { name: 'show the answer' }).click();
  await page.locator('.is-shown').waitFor();
  expect(await colours()).toEqual(['rgb(255, 235, 162)', 'rgba(0, 0, 0, 0)']);
});

test('a finger masks a picture of the vault on a phone', async () => {
  const v = vault({ 'assets/a heart (1).svg': PICTURE, 'kb/a.md': node('a') });
  const { page } = await visit(v, '/add/picture?topic=a', { viewport: { width: 360, height: 700 }, hasTouch: true });
  await page.getByLabel('A picture of your vault').fill('assets/a heart (1).svg');
  await page.getByLabel('Shape').selectOption('ellipse');
  await page.getByLabel('While one mask is asked').selectOption('one');
  const [from, to] = await ends(page, [0.1, 0.1, 0.5, 0.6]);
  const screen = await page.context().newCDPSession(page);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await write(page);
  expect(v.read('kb/a.md')).toContain('![](../assets/a%20heart%20%281%29.svg)\n```masks\nhide one\n1 ellipse left=.1');
});
