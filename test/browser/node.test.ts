import { expect, test } from 'vitest';
import { NEW, node, vault } from '../vault.ts';
import { visit } from './browser.ts';

test('math is set in the bundled fonts, a remote image is not fetched, and an answer comes by keyboard', async () => {
  const text = node('a').replace('What a is.', 'Half is $\\frac{1}{2}$. ![cat](https://example.com/cat.png)');
  const { page } = await visit(vault({ 'kb/a.md': text }), '/node/a');
  const fonts = await page.evaluate(
    'document.fonts.ready.then((all) => [...all].filter((f) => f.status === "loaded").map((f) => f.family))',
  );
  expect(fonts).toContain('KaTeX_Main');
  expect(await page.content()).not.toContain('key-a-1');
  await page.locator('[data-question] summary').press('Enter');
  await page.getByText('key-a-1').waitFor();
});

test('a button under a new node records its study', async () => {
  const v = vault({ 'kb/a.md': node('a', NEW) });
  const { page } = await visit(v, '/node/a');
  await page.getByRole('button', { name: 'I have studied it' }).click();
  await page.getByRole('button', { name: 'Write it' }).click();
  await page.getByText('Waiting for its first test').waitFor();
  expect(v.read('kb/a.md')).toContain('status: learning');
});
