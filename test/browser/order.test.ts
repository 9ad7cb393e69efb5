import { expect, test } from 'vitest';
import { node, vault } from '../vault.ts';
import { visit } from './browser.ts';

test('on a phone, a topic is mended, renamed, moved, deleted and brought back', async () => {
  const v = vault({
    'kb/a.md': node('a', { status: 'lerning' }),
    'kb/a/c.md': node('c'),
    'kb/b.md': node('b', { prereqs: ['a'] }),
    'kb/d.md': node('d'),
  });
  const { page } = await visit(v, '/', { viewport: { width: 375, height: 700 } });
  const press = (name: string) => page.getByRole('button', { name }).click();
  const write = async () => {
    await press('Write it');
    await page.getByText('Written to your notes').waitFor();
  };
  await page.getByRole('link', { name: 'Mend it' }).click();
  const box = page.getByLabel("Correct the note's header");
  await box.fill((await box.inputValue()).replace('lerning', 'learning'));
  await press('Preview the change');
  await write();

  await page.getByText('Rename it').click();
  await page.getByLabel('New name').fill('Heaps');
  await page.keyboard.press('Enter');
  await write();
  await page.getByText('Move it', { exact: true }).click();
  await page.getByLabel('Put it under').fill('About d');
  await page.keyboard.press('Escape');
  await page.locator('[action="/change/move"]').getByRole('button', { name: 'Preview the change' }).click();
  await write();
  expect(v.read('kb/d/heaps.md')).toContain('# Heaps');

  await page.getByText('Delete it').click();
  await press('See what would be deleted');
  await write();
  expect(v.has('kb/d/heaps/c.md')).toBe(false);
  await press('Undo');
  await page.getByText('2 topics are back').waitFor();
  expect(v.has('kb/d/heaps/c.md')).toBe(true);
});
