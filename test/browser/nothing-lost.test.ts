import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { choice } from '../quiz/exam-bank.ts';
import { deck, keyOf, node, type TestVault, vault } from '../vault.ts';
import { visit } from './browser.ts';

const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const sees = (page: Page, text: string) => page.locator('main').getByText(text).first().waitFor();
const button = (page: Page, name: string) => page.getByRole('button', { name }).first();
const box = (page: Page) => page.getByLabel('Your answer');

async function proctor(v: TestVault, ...steps: string[]) {
  for (const step of steps) await v.ok(['proctor', ...step.split(' ')]);
}

async function inReview(options = {}) {
  const v = vault({ 'kb/a.md': node('a', { status: 'reviewing', next_review: '2027-01-01' }, deck('a', 3)) });
  await proctor(v, 'start --style review', 'next');
  return { v, ...(await visit(v, '/quiz', options)) };
}

/** Does what sends a form, and waits for the next screen. */
async function move(page: Page, act: () => Promise<unknown>) {
  const old = await page.$('#quiz');
  await act();
  await page.waitForFunction((stage) => !stage?.isConnected, old);
}

const press = (page: Page, name: string) => move(page, () => button(page, name).press('Enter'));

/** Holds the screen at this age, whatever the speed of the machine, and gives the middle of a button. */
async function atAge(page: Page, milliseconds: number, name: string) {
  await page.locator('#quiz').evaluate((stage, age) => {
    for (const animation of ['none', '']) {
      stage.style.animationName = animation;
      stage.getAnimations();
    }
    for (const animation of stage.getAnimations()) {
      animation.pause();
      animation.currentTime = age;
    }
  }, milliseconds);
  const { x, y, width, height } = await button(page, name).boundingBox();
  return [x + width / 2, y + height / 2];
}

test('a review takes every tap from 200 ms on', async () => {
  const { v, page } = await inReview(PHONE);
  for (const name of ['show the answer', 'good', 'show the answer', 'good']) {
    const [x, y] = await atAge(page, 200, name);
    await move(page, () => page.touchscreen.tap(x, y));
  }
  expect(v.evidence().filter(({ type }) => type === 'verdict')).toHaveLength(2);
});

test('the second half of a double click never answers a scored quiz, however late it comes', async () => {
  const v = vault({ 'kb/a.md': node('a', {}, deck('a', 2)) });
  await proctor(v, 'start a --no-fresh', 'next');
  const { page } = await visit(v, '/quiz');
  await box(page).fill(keyOf(await page.innerText('#quiz-prompt')));
  await move(page, () => button(page, 'submit').click());
  await page.evaluate(() => document.addEventListener('submit', () => (window.wasSent = true), true));
  await page.mouse.move(...(await atAge(page, 1000, 'guess')));
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.mouse.click(...(await atAge(page, 400, 'guess')));
  expect(await page.evaluate(() => window.wasSent)).toBeUndefined();
  await atAge(page, 1000, 'certain');
  await move(page, () => button(page, 'certain').click());
  expect(v.evidence().find(({ type }) => type === 'verdict').confidence).toBe(4);
});

const essays = (count: number) =>
  Array.from({ length: count }, (_, n) => ({
    id: n + 1,
    type: 'subjective',
    question: `Question b-${n}`,
    answer: `key-b-${n}`,
  }));

async function inMock(items: object[]) {
  const bank = JSON.stringify(items.map((item) => ({ ...item, node: 'a' })));
  const v = vault({ 'kb/a.md': node('a', {}, ''), 'problems/bank/b.json': bank });
  // Begun in the page, as a test vault's clock is not the server's.
  const { page } = await visit(v, '/quiz?style=mock&minutes=600');
  await press(page, 'start');
  await press(page, 'start');
  return { page };
}

async function goTo(page: Page, number: number) {
  await page.locator('summary', { hasText: 'go to' }).press('Enter');
  await page.locator('.quiz-more[open] input[name=text]').fill(String(number));
  await move(page, () => page.keyboard.press('Enter'));
}

async function handIn(page: Page) {
  await page.locator('summary', { hasText: 'hand in' }).press('Enter');
  await move(page, () => page.keyboard.press('y'));
}

test('a mock keeps a half-written answer through a visit to another question, or to none', async () => {
  const { page } = await inMock(essays(3));
  await box(page).fill('half an\nanswer');
  await goTo(page, 9);
  expect(await box(page).inputValue()).toBe('half an\nanswer');
  await page.keyboard.press('Escape');
  await goTo(page, 2);
  expect(await box(page).inputValue()).toBe('');
  await box(page).fill('second');
  await press(page, 'submit');
  await goTo(page, 1);
  expect(await box(page).inputValue()).toBe('half an\nanswer');
});

test('a half-written answer that is left for later comes back once', async () => {
  const { page } = await inMock(essays(2));
  await box(page).fill('half');
  await press(page, 'leave it for later');
  await box(page).fill('second');
  await press(page, 'submit');
  expect(await box(page).inputValue()).toBe('half');
  await press(page, 'keep my answer');
  await sees(page, 'Every question has an answer');
});

test('handing in takes the answer in the box', async () => {
  const { page } = await inMock(essays(2));
  for (const leave of [() => goTo(page, 2), () => handIn(page)]) {
    await box(page).fill(keyOf(await page.innerText('#quiz-prompt')));
    await leave();
  }
  expect(await page.innerText('.quiz-score')).toMatch(/\b(\d+) of \1\b|\b(\d+)\/\2\b/);
});

test('an answered question of a mock shows its latest answer, typed or picked', async () => {
  const truth = { id: 't', type: 'true_false', question: 'Is it so?', answer: 'true' };
  const { page } = await inMock([...essays(1), choice('c'), truth]);
  const shown = () => page.locator('[data-keeps-writing] > form').evaluate((form) => new FormData(form).get('text'));
  for (const number of [1, 2, 3]) {
    for (const place of [0, 1, 0]) {
      if (await box(page).count()) await box(page).fill(`version ${place}`);
      else await page.getByRole('radio').nth(place).press('Space');
      const given = await shown();
      await press(page, 'submit');
      await goTo(page, number);
      expect(await shown()).toBe(given);
    }
    if (number < 3) await goTo(page, number + 1);
  }
});

test("a mock's results show the learner's words as they were typed, and a key that is code as code", async () => {
  const code = 'def area(n):\n    return 2*n*n  # __doc__';
  const words = '2*n*n of a[i+1], <b>$5 or $6</b> `x`\n# due on 2026-03-01\n- plain on 2026-03-01';
  const { page } = await inMock([...essays(1), { id: 'c', type: 'code', question: 'Write it', answer: code }]);
  for (const leave of [() => goTo(page, 2), () => handIn(page)]) {
    await box(page).fill((await page.locator('.quiz-code').count()) ? 'return 3*n*n' : words);
    await leave();
  }
  const keys = [];
  for (const _ of [1, 2]) {
    keys.push(...(await page.locator('.quiz-feedback pre').allInnerTexts()));
    await move(page, () => page.keyboard.press('n'));
  }
  expect(keys.map((key) => key.trim())).toEqual([code]);
  expect((await page.innerText('#quiz')).replace(/\n+/g, '\n')).toContain(words);
  expect((await page.locator('#quiz .prose pre').allInnerTexts()).map((text) => text.trim())).toEqual([
    'return 3*n*n',
    code,
  ]);
});

async function decided(key: 'y' | 'n') {
  const v = vault({ 'kb/a.md': node('a', {}, deck('a', 2)) });
  await proctor(v, 'start a --no-fresh', 'next', 'skip', 'next', 'skip');
  const { quiz } = await v.json(['proctor', 'finish']);
  const { page } = await visit(v, `/quiz?results=${quiz}`);
  await sees(page, 'It comes back on');
  await page.keyboard.press(key);
  await move(page, () => page.keyboard.press('Enter'));
  return { v, page };
}

test('a declined result announces no date', async () => {
  const { page } = await decided('n');
  expect(await page.innerText('.quiz-nodes')).toBe('About a: 0/2.');
  await press(page, 'preview again');
  await sees(page, 'It comes back on');
});

test('after an undo on Today, the result can be seen and written again', async () => {
  const { v, page } = await decided('y');
  await page.goto('/');
  await button(page, 'Undo it').click();
  await page.getByRole('link', { name: 'See the result' }).click();
  await page.locator('.quiz-change').waitFor();
  await page.waitForLoadState();
  await page.keyboard.press('y');
  await move(page, () => page.keyboard.press('Enter'));
  expect(v.read('kb/a.md')).toContain('last_result: 0/2');
});

test('after an undo in a terminal, the Quiz page leads back to the result', async () => {
  const { v, page } = await decided('y');
  await v.ok(['undo']);
  await page.goto('/quiz');
  await page.getByRole('link', { name: 'result of your last quiz' }).click();
  await sees(page, 'preview again');
});

test('Back from a preview leaves nothing waiting once the corrected change is written', async () => {
  const { v, page } = await inReview();
  await press(page, 'show the answer');
  await page.getByRole('link', { name: 'edit card' }).click();
  for (const back of ['a typo', 'corrected']) {
    await page.getByLabel('Back').fill(back);
    await button(page, 'Preview the change').click();
    await sees(page, 'Write this change?');
    if (back === 'a typo') await page.goBack();
  }
  await button(page, 'Write it').click();
  await sees(page, 'Written to your notes');
  await page.goto('/');
  expect(await page.innerText('main')).not.toContain('waits for your yes');
  expect(v.read('kb/a.md')).toContain('::corrected');
});

test('a preview that Back left is dropped once another change of its note is written', async () => {
  const v = vault({ 'kb/a.md': node('a', {}, deck('a', 2)) });
  const { page } = await visit(v, '/node/a');
  await button(page, 'Pause').click();
  await sees(page, 'Write this change?');
  await page.goBack();
  const { cards } = await v.json(['show', 'a']);
  await page.goto(`/card?${new URLSearchParams({ node: 'a', card: cards[0].id })}`);
  await page.getByLabel('Back').fill('corrected');
  await button(page, 'Preview the change').click();
  await button(page, 'Write it').click();
  await sees(page, 'Written to your notes');
  await page.goto('/');
  expect(await page.innerText('main')).not.toContain('waits for your yes');
});

test('an open review leaves the choice of quiz in reach, and goes on afterwards', async () => {
  const { page } = await inReview();
  for (const name of ['Quiz', 'Choose another quiz']) {
    await page.getByRole('link', { name, exact: true }).click();
    await page.locator('form[action="/quiz/start"]').first().waitFor();
    await page.getByRole('link', { name: 'go on with it' }).click();
    await button(page, 'show the answer').waitFor();
  }
});
