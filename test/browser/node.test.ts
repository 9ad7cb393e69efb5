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

test('one press fills the gaps of a note in review, and a wide formula scrolls by itself', async () => {
  const wide = `$\\left( ${'a + '.repeat(40)} b \\right)$`;
  const notes = `\n## Notes\n#flashcards\n\nIt is ==a satellite==.\n\n- ${wide}\n`;
  const v = vault({ 'kb/a.md': node('a', { status: 'reviewing' }) + notes });
  v.write('lstack.yaml', `${v.read('lstack.yaml')}layout:\n  cards: note\n`);
  const { page } = await visit(v, '/node/a', { viewport: { width: 390, height: 780 } });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
  expect(await page.locator('.katex').evaluate((formula) => formula.scrollWidth > formula.clientWidth)).toBe(true);
  await page.getByText('Read it with the gaps filled').click();
  await page.getByText('It is a satellite.').waitFor();
  expect(await page.locator('article > .prose').isVisible()).toBe(false);
  expect(v.evidence()).toMatchObject([{ type: 'looked', node: 'a' }]);
});

test("a quiz sets a card with its note's macros and chemistry", async () => {
  const text = node('a', {}, 'Name $\\water$::water').replace('What a is.', () => '$\\newcommand{\\water}{\\ce{H2O}}$');
  const v = vault({ 'kb/a.md': text });
  await v.ok(['proctor', 'start', '--practice', '--no-fresh']);
  await v.ok(['proctor', 'next']);
  const { page } = await visit(v, '/quiz');
  expect(await page.locator('#quiz-prompt .katex-html').textContent()).toMatch(/H.*2.*O/);
});
