import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { sit } from '../cli/terminal-script.ts';
import { choice } from '../quiz/exam-bank.ts';
import { deck, keyOf, node, vault } from '../vault.ts';
import { visit } from './browser.ts';

const twoNodes = (files = {}) =>
  vault({ 'kb/a.md': node('a', {}, deck('a', 2)), 'kb/a/b.md': node('b', {}, deck('b', 2)), ...files });
const sees = (page: Page, text: string) => page.locator('#quiz').getByText(text).first().waitFor();
const key = async (page: Page) => keyOf(await page.innerText('#quiz-prompt'));

/** Presses a key that sends a form, and waits for the reply to be on the screen. */
async function send(page: Page, pressed: string) {
  const old = await page.$('#quiz');
  await page.keyboard.press(pressed);
  await page.waitForFunction((stage) => !stage?.isConnected, old);
}

async function answer(page: Page, text: string) {
  await page.keyboard.type(text);
  await send(page, 'Enter');
}

async function letterOf(page: Page, text: string) {
  return (await page.locator('.quiz-option', { hasText: text }).locator('kbd').innerText()).toLowerCase();
}

test('a question shows its figure, highlighted code and rendered math', async () => {
  const question = 'Is this $\\frac{n}{2}$?\n\n```python\ndef half(n):\n    return n / 2\n```';
  const item = choice('q1', { question, assets: [{ path: 'assets/a.svg', role: 'figure' }] });
  const v = twoNodes({
    'problems/bank/items.json': JSON.stringify([item]),
    'assets/a.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>',
  });
  const { page } = await visit(v, '/quiz?style=exam');
  await send(page, 'Enter');
  const prompt = page.locator('#quiz-prompt');
  await expect.poll(() => prompt.locator('img').evaluate((img) => img.naturalWidth)).toBe(40);
  expect(await prompt.locator('.katex .mfrac').isVisible()).toBe(true);
  const colourOf = (selector: string) =>
    prompt
      .locator(selector)
      .first()
      .evaluate((one) => getComputedStyle(one).color);
  expect(await colourOf('pre span:text-is("def")')).not.toBe(await colourOf('pre code'));
});

test('a whole quiz by keyboard, with a reload at every phase, reaches the file and is undone', async () => {
  const v = twoNodes();
  const before = v.read('kb/a.md');
  const { page } = await visit(v, '/quiz');
  await page.keyboard.press('1');
  await page.keyboard.press('Tab');
  await page.keyboard.type('About a');
  await page.getByRole('option', { name: 'About a', exact: true }).waitFor();
  await send(page, 'Enter');

  await page.keyboard.type('in my');
  await page.keyboard.press('Shift+Enter');
  await answer(page, 'own words');
  await page.reload();
  await send(page, '3');
  await page.reload();
  expect(await page.innerText('.quiz-given')).toBe('in my\nown words');
  await send(page, 'n');
  expect(await page.innerText('#quiz-live')).toContain('Not right');
  await page.keyboard.press('c');
  await send(page, 'y');
  await page.reload();
  for (const number of [2, 3, 4]) {
    await send(page, 'Enter');
    await sees(page, `Question ${number} of 4`);
    await answer(page, await key(page));
    await send(page, '4');
  }
  await send(page, 'Enter');
  await page.reload();
  await sees(page, '4 of 4 at the first try');
  expect(v.read('kb/a.md')).toBe(before);

  for (const title of await page.locator('.quiz-change h3').allInnerTexts()) {
    await page.keyboard.press(title === 'About a' ? 'y' : 'n');
  }
  await send(page, 'Enter');
  await sees(page, 'Written: About a.');
  expect(v.read('kb/a.md')).toContain('status: reviewing');
  expect(v.read('kb/a/b.md')).toContain('status: learning');
  await send(page, 'u');
  expect(v.read('kb/a.md')).toBe(before);
});

test("Today's button starts the drill at once, and no reply holds a key before its answer", async () => {
  const { page } = await visit(twoNodes());
  const replies: Promise<string>[] = [];
  page.on('response', (response) => replies.push(response.text().catch(() => '')));
  await page.getByText('Take your topic tests').click();
  await sees(page, 'Question 1 of 4');
  const first = await key(page);
  await answer(page, 'a guess');
  if (await page.getByText('How sure are you?').isVisible()) {
    expect((await Promise.all(replies)).join()).not.toMatch(/key-[ab]-/);
    await send(page, '1');
  }
  await send(page, 'n');
  await send(page, 'Enter');
  expect(new Set((await Promise.all(replies)).join().match(/key-[ab]-\d/g))).toEqual(new Set([first]));
});

test('an exam takes letters and t or f with a reason, and a second miss brings three choices', async () => {
  const truth = { id: 'q2', chapter: 1, type: 'true_false', question: 'Is $x^2$ even?', answer: 'true' };
  const v = twoNodes({ 'problems/bank/items.json': JSON.stringify([choice('q1'), truth]) });
  const { page } = await visit(v, '/quiz?style=exam&mode=from_scratch');
  await send(page, 'Enter');
  await answer(page, await letterOf(page, 'wrong one'));
  await answer(page, await letterOf(page, 'wrong two'));
  await send(page, '?');
  await sees(page, 'try again');
  await send(page, '0');
  await send(page, 'Enter');
  await page.locator('#quiz-prompt math').waitFor({ state: 'attached' });
  await answer(page, 't');
  await answer(page, 'The sign drops out');
  expect(await page.innerText('#quiz-live')).toContain('Correct');
});

test('a unit quiz takes a prediction and the cause of a miss, and can be scored early', async () => {
  const { page } = await visit(twoNodes(), '/quiz?style=unit&node=a');
  await send(page, 'Enter');
  await answer(page, '3');
  await answer(page, 'something else');
  await send(page, 'n');
  await send(page, 'b');
  await page.keyboard.press('Escape');
  await page.keyboard.press('=');
  await send(page, 'y');
  await sees(page, '0 of 2 at the first try');
});

test.each([
  ['dojo', 2],
  ['flash', 1],
  ['practice', 1],
])('in %s, Enter leads from a verdict to another question', async (style, quizzes) => {
  const v = twoNodes();
  const { page } = await visit(v, `/quiz?style=${style}`);
  await send(page, 'Enter');
  await answer(page, await key(page));
  await sees(page, 'Correct');
  await send(page, 'Enter');
  await page.locator('textarea:focus').waitFor();
  expect(v.evidence().filter(({ type }) => type === 'started')).toHaveLength(quizzes);
});

test('a quiz begun in the terminal is finished here', async () => {
  const v = twoNodes();
  await sit(v, { style: 'flash', node: 'b' }, 'my own words');
  const { page } = await visit(v, '/quiz');
  await sees(page, 'my own words');
  await send(page, 'y');
  await send(page, 'Enter');
  await answer(page, await key(page));
  await send(page, 'Enter');
  await page.keyboard.press('y');
  await send(page, 'Enter');
  expect(v.read('kb/a/b.md')).toContain('last_result: 2/2');
});
