import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { vault } from '../vault.ts';
import { visit } from './browser.ts';

/** Pastes or drops a drawn PNG on the element. */
async function give(element: HTMLElement, type: string) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 200, height: 90 });
  canvas.getContext('2d').fillRect(10, 10, type.length * 30, 70);
  const data = new DataTransfer();
  data.items.add(
    new File([await new Promise<Blob>((done) => canvas.toBlob(done))], 'image.png', { type: 'image/png' }),
  );
  const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  element.dispatchEvent(type === 'paste' ? new ClipboardEvent(type, init) : new DragEvent(type, init));
}

test('cards are written from the keyboard with no page load, and one undo takes back a card with its pictures', async () => {
  const v = vault();
  const { page } = await visit(v, '/add?topic=Code');
  const assets = () => (v.has('assets') ? fs.readdirSync(path.join(v.root, 'assets')) : []);
  let loads = 0;
  page.on('load', () => loads++);
  await page.keyboard.type('# of std::vector<int>');
  await page.keyboard.press('Tab');
  await page.keyboard.type('x==1 or y==2\n\nTwo.');
  await page.locator('.card-side-live p', { hasText: '# of std::vector<int>' }).waitFor();
  await page.locator('[data-side=back] .prose p', { hasText: 'Two.' }).waitFor();
  expect(await page.locator('[data-side=back] .prose p').first().textContent()).toBe('x==1 or y==2');
  await page.keyboard.press('Control+Enter');
  await page.keyboard.type('Which shape?');
  await page.getByText('Written to Code.').waitFor();
  expect(await page.getByLabel('Front').inputValue()).toBe('Which shape?');
  const before = v.read('kb/code.md');

  await page.getByLabel('Front').evaluate(give, 'paste');
  await page.getByLabel('Back').evaluate(give, 'drop');
  await Promise.all([page.waitForResponse(/write$/), page.keyboard.press('Control+Enter')]);
  expect(v.read('kb/code.md')).toMatch(/Which shape\?\n!\[\]\(\.\.\/assets\/picture-\w+\.png\)\n\?\n!\[\]/);
  expect(assets()).toHaveLength(2);

  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByText('The card was taken back.').waitFor();
  expect([v.read('kb/code.md'), assets(), loads]).toEqual([before, [], 0]);
  expect(await page.locator('.card-side-live img').count()).toBe(2);
});

test('a title that two topics share is asked about, and nothing typed is lost', async () => {
  const v = vault();
  await v.ok(['new', '--tree', '-', '--yes'], { input: '- Biology\n  - Basics\n- Physics\n  - Basics\n' });
  const { page } = await visit(v, '/add?topic=Basics');
  await page.keyboard.type('Force is ==mass== times acceleration.');
  await page.getByLabel('Back').fill('Newton');
  await page.keyboard.press('Control+Enter');
  await page.getByRole('alert').getByText('Biology › Basics; Physics › Basics').waitFor();
  await page.getByRole('combobox').fill('Basic');
  await page.getByRole('option', { name: 'Physics' }).click();
  await page.getByText('Goes to Physics › Basics.').waitFor();
  await page.getByText('This makes 1 card').waitFor();
  await page.getByRole('button', { name: 'Write the card' }).click();
  await page.getByText('Written to Physics › Basics.').waitFor();
});
