import { expect, test } from 'vitest';
import { NEW, node, vault } from '../vault.ts';
import { visit } from './browser.ts';

const course = () =>
  vault({
    'kb/a.md': node('a'),
    'kb/b.md': node('b', { ...NEW, prereqs: ['a'] }),
    'kb/c.md': node('c', { ...NEW, prereqs: ['b'] }),
  });
const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

test('dragging a node moves the map, Fit brings it back, and a click opens the node', async () => {
  const { page, url } = await visit(course(), '/graph');
  const box = page.locator('.map-box[href="/node/b"]');
  await page.getByRole('button', { name: 'Fit' }).click();
  const before = await box.boundingBox();
  const { x, y } = centreOf(before);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y, { steps: 3 });
  await page.mouse.up();
  expect((await box.boundingBox()).x).toBeCloseTo(before.x + 60, 0);
  await page.getByRole('button', { name: 'Fit' }).click();
  expect(await box.boundingBox()).toEqual(before);
  await box.click();
  await page.waitForURL(`${url}/node/b`);
});

test('the keyboard zooms, and focus lights the arrows of a node', async () => {
  const { page } = await visit(course(), '/graph');
  const box = page.getByRole('link', { name: /^About a\b.*learning.*due/ });
  const before = await box.boundingBox();
  await page.locator('.map-drawing').focus();
  await page.keyboard.press('+');
  expect((await box.boundingBox()).width).toBeGreaterThan(before.width * 1.2);
  await page.keyboard.press('Tab');
  expect(await page.locator('.map-arrow.is-lit').count()).toBe(1);
  await page.keyboard.press('Tab');
  expect(await page.locator('.map-arrow.is-lit').count()).toBe(2);
});

test('two fingers zoom on a phone', async () => {
  const { page } = await visit(course(), '/graph', { hasTouch: true, viewport: { width: 360, height: 740 } });
  const box = page.locator('.map-box[href="/node/b"]');
  const before = await box.boundingBox();
  const { x, y } = centreOf(before);
  const screen = await page.context().newCDPSession(page);
  const fingers = (apart) => [-apart, apart].map((by, id) => ({ x: x + by, y, id }));
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(30) });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(60) });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect.poll(async () => (await box.boundingBox()).width).toBeGreaterThan(before.width * 1.5);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

test('a refresh after an edit keeps the zoom and the position', async () => {
  const v = course();
  const { page } = await visit(v, '/graph');
  const drawing = page.locator('.map-drawing');
  await drawing.focus();
  for (const key of ['+', '+', 'ArrowRight']) await page.keyboard.press(key);
  const view = await drawing.getAttribute('viewBox');
  v.write('kb/c.md', v.read('kb/c.md').replaceAll('About c', 'About z'));
  await page.locator('.map-box', { hasText: 'About z' }).waitFor({ state: 'attached' });
  await expect.poll(() => drawing.getAttribute('viewBox')).toBe(view);
});
