import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { deck, keyOf, node, TODAY, vault } from '../vault.ts';
import { serveUnpaired, tab, visit } from './browser.ts';

const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const sees = (page: Page, text: string) => page.locator('main').getByText(text).first().waitFor();
const button = (page: Page, name: string) => page.getByRole('button', { name }).first();
const dueNode = (cards: number) => vault({ 'kb/a.md': node('a', {}, deck('a', cards)) });
const cardsOnly = (cards: string) =>
  vault({ 'kb/a.md': node('a', { status: 'reviewing', next_review: '2027-01-01' }, cards) });

async function begun(v: ReturnType<typeof vault>, options = {}) {
  const opened = await visit(v, '/', options);
  await opened.page.getByRole('link', { name: /^(Take your topic tests|Review your cards)/ }).click();
  await opened.page.locator('#quiz-prompt').waitFor();
  return opened;
}

/** Presses one spot twice, 200 ms apart, whatever is there by then. */
async function twice(page: Page, target: Locator, how: 'click' | 'tap') {
  await target.click({ trial: true });
  const { x, y, width, height } = (await target.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const press = () =>
    how === 'tap'
      ? page.touchscreen.tap(x + width / 2, y + height / 2)
      : page.mouse.click(x + width / 2, y + height / 2);
  await press();
  await page.waitForTimeout(200);
  await press();
}

test('an empty vault leads to a reviewed card', async () => {
  const v = vault();
  const { page } = await visit(v);
  await page.getByRole('link', { name: 'Add a card' }).click();
  await page.getByRole('combobox').fill('Spanish');
  await page.getByLabel('Front').fill('What is **hoja**?');
  await page.locator('.card-side-live strong').waitFor();
  await page.getByLabel('Back').fill('leaf');
  await button(page, 'Write the card').click();
  await sees(page, 'Written to Spanish.');
  expect(await page.getByLabel('Front').inputValue()).toBe('');
  await page.getByRole('link', { name: 'Today' }).click();
  await page.getByRole('link', { name: 'Review your cards' }).click();
  await button(page, 'show the answer').click();
  await button(page, 'good').click();
  await sees(page, 'results');
  expect(v.evidence().filter(({ type }) => type === 'verdict')).toMatchObject([{ verdict: 'correct' }]);
});

test('a dropped file is previewed and imported', async () => {
  const v = vault();
  const { page } = await visit(v, '/add/import');
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['Front,Back\nir,to go\n'], 'verbs.csv'));
    dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
  });
  await button(page, 'Write it').click();
  await sees(page, '1 new card');
});

test('a browser pairs by the printed link, and can unpair itself', async () => {
  const { url, link, printed } = await serveUnpaired(dueNode(1), TODAY, '--lan', '127.0.0.1');
  expect(printed).toMatch(/█[\s\S]*not encrypted/);
  const { page } = await tab(url, PHONE);
  expect((await page.goto('/'))?.status()).toBe(401);
  await page.goto(link);
  await page.getByRole('link', { name: 'Settings' }).click();
  await button(page, 'Unpair').click();
  await page.getByText('This browser is not paired').waitFor();
});

test.each([
  ['click', {}],
  ['tap', PHONE],
] as const)('a double %s presses nothing on the next screen', async (how, options) => {
  const v = dueNode(3);
  const { page } = await begun(v, options);
  for (const last of ['next', 'next', 'results']) {
    await page.getByLabel('Your answer').fill(keyOf(await page.locator('#quiz-prompt').innerText()));
    await twice(page, button(page, 'submit'), how);
    await twice(page, button(page, 'certain'), how);
    await twice(page, button(page, last), how);
  }
  await sees(page, '3 of 3');
  expect(v.evidence().flatMap((event) => (event.type === 'verdict' ? event.confidence : []))).toEqual([4, 4, 4]);
});

test('a held key makes one move', async () => {
  const v = cardsOnly(deck('a', 3));
  const { page } = await begun(v);
  for (let repeat = 0; repeat < 10; repeat++) {
    await page.keyboard.down('Enter');
    await page.waitForTimeout(50);
  }
  await sees(page, 'key-a-1');
  expect(v.evidence().filter(({ type }) => type === 'verdict')).toEqual([]);
});

test('what was typed outlasts a reload and Back', async () => {
  const { page } = await begun(dueNode(3));
  await page.getByLabel('Your answer').fill('half an answer');
  await page.reload();
  expect(await page.getByLabel('Your answer').inputValue()).toBe('half an answer');
  await page.getByRole('link', { name: 'Add', exact: true }).click();
  await page.getByLabel('Front').fill('half a card');
  await page.reload();
  expect(await page.getByLabel('Front').inputValue()).toBe('half a card');
  await page.goBack();
  expect(await page.getByLabel('Your answer').inputValue()).toBe('half an answer');
});

test('a second tab is told that its choice on a preview came too late', async () => {
  const v = dueNode(2);
  const { page, url } = await visit(v, '/node/a');
  const other = (await tab(url)).page;
  await button(page, 'Pause').click();
  await sees(page, 'Write this change?');
  await other.goto(page.url());
  await button(page, 'Discard').click();
  await sees(page, 'Change this topic');
  await button(other, 'Write it').click();
  await sees(other, 'decided already');

  // The note's page would reload as the vault changes, and the quiz page does not.
  await page.goto('/quiz');
  for (const step of ['start a --no-fresh', 'next', 'skip', 'next', 'skip'])
    await v.ok(['proctor', ...step.split(' ')]);
  const { quiz } = await v.json(['proctor', 'finish']);
  for (const one of [page, other]) await one.goto(`/quiz?results=${quiz}`);
  for (const [one, choice, told] of [
    [page, 'no', 'preview again'],
    [other, 'yes', 'decided already'],
  ] as const) {
    await one.locator(`[type=radio][value=${choice}]`).check();
    await button(one, 'save my choices').click();
    await sees(one, told);
  }
});

test('on a phone the grade buttons stay in one place, whatever the length of the card', async () => {
  const { page } = await begun(cardsOnly(`Short::one\n\nLong\n?\n${'line\n'.repeat(40)}`), PHONE);
  const places = [];
  for (let card = 0; card < 2; card++) {
    await button(page, 'show the answer').tap();
    places.push(await button(page, 'good').boundingBox());
    await button(page, 'good').tap();
  }
  expect(places[0]).toEqual(places[1]);
  expect(places[0]?.y).toBeGreaterThan(650);
});
