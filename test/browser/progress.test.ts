import { expect, it } from 'vitest';
import { studyYear } from '../web/study-year.ts';
import { visit } from './browser.ts';

it('a year of progress fits a phone, and each chart opens as a table by keyboard', async () => {
  const { page } = await visit(studyYear(), '/progress', { viewport: { width: 360, height: 740 } });
  for (const summary of await page.getByText('Show as a table').all()) await summary.press('Enter');
  expect(await page.getByRole('table').count()).toBe(await page.getByRole('figure').count());
  expect(await page.getByRole('img', { name: /overdue.*due today/ }).isVisible()).toBe(true);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});
