import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { vault } from '../vault.ts';
import { visit } from './browser.ts';

const drop = (page: Page, on: string, files: string[][]) =>
  page.locator(on).evaluate((target, all) => {
    const dataTransfer = new DataTransfer();
    for (const [name = '', text = ''] of all) dataTransfer.items.add(new File([text], name));
    target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
const press = (page: Page, name: string) => page.getByRole('button', { name }).click();

test('files dropped on any page are previewed in turn, and none replaces a course file', async () => {
  const v = vault({ 'sources/Week 1.html': '<p>Old</p>' });
  const { page } = await visit(v, '/progress');
  await drop(page, 'main', [
    ['verbs.csv', 'Front,Back\nir,to go\n'],
    ['nouns.csv', 'Front,Back\nhoja,leaf\n'],
    ['empty.pdf', ''],
    ['reading.md', '# Cells\nThey divide.\n'],
    ['Week 1.html', '<p>New</p>'],
  ]);
  await page.getByText('File 1 of 5: verbs.csv').waitFor();
  for (const name of ['Write it', 'Discard', 'Go on to the next file', 'course file instead', 'Write it', 'Write it']) {
    await press(page, name);
  }
  await page.locator('[data-outcome]').waitFor();
  expect((await v.json(['cards'])).cards).toMatchObject([{ front: 'ir' }]);
  expect(v.read('sources/reading.md')).toContain('They divide.');
  expect([v.read('sources/Week 1.html'), v.read('sources/Week 1 (2).html')]).toEqual(['<p>Old</p>', '<p>New</p>']);
  await v.ok(['undo']);
  expect(v.has('sources/Week 1 (2).html')).toBe(false);
});

test.each([
  ['/add', '[name=front]'],
  ['/add/picture', '[name=header]'],
])('a drop on the form of %s is left to that form', async (address, field) => {
  const { page } = await visit(vault(), address);
  await drop(page, field, [['verbs.csv', 'Front,Back\nir,to go\n']]);
  expect(await page.locator('dialog').count()).toBe(0);
});

test('a search leads to the card that matched, with its answer folded', async () => {
  const v = vault({ 'kb/a.md': '# A\n## Cards\nOne?::uno\n\nWhich organelle?::The **powerhouse** of it, secretly\n' });
  const { page } = await visit(v, '/search?q="powerhouse of it"');
  await page.locator('.search-results a').click();
  await page.locator('li:target', { hasText: 'Which organelle?' }).waitFor();
  expect(await page.content()).not.toContain('secretly');
  expect(v.evidence()).toEqual([]);
});
