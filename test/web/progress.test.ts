import { describe, expect, it } from 'vitest';
import { dashboard } from '../../src/actions/look/progress.ts';
import { addDays } from '../../src/core/model/day.ts';
import { barChart } from '../../src/web/charts/bar-chart.ts';
import { RESTING, reviewer } from '../quiz/reviewer.ts';
import { sit, vaultOf } from '../quiz/sit.ts';
import { node, TODAY, vault } from '../vault.ts';
import { site } from './site.ts';
import { studyYear } from './study-year.ts';

describe('the progress page', () => {
  it('says how to begin in an empty vault, and offers nothing to practise', async () => {
    const page = await site(vault()).text('/progress');
    expect(page).toContain('Make one under Add.');
    expect(page).toContain('No test is planned.');
    expect(page).not.toMatch(/NaN|undefined|mistakes=1/);
  });

  it('shows retention and leeches as text to someone who has only reviewed', async () => {
    const v = vaultOf({ a: 'Is a < b?::yes <!--tags: `leech`-->' }, RESTING);
    await reviewer(v).run();
    await reviewer(v).on(9).run();
    const page = await site(v).text('/progress');
    expect(page).toMatch(/Retention.*All cards.*100% \(1\/1\).*Leeches \(1\).*Is a &lt; b/s);
    expect(page).not.toContain('No answers yet');
  });

  it('shows belt and XP, unless gamification is off', async () => {
    const v = vaultOf({ a: 3 });
    await sit(v).whole(['a'], '++-');
    expect(await site(v).text('/progress')).toMatch(/White belt.*35 \/ 500 XP/);
    v.write('lstack.yaml', 'gamification: false\n');
    expect(await site(v).text('/progress')).not.toMatch(/belt|XP/);
  });

  it('links each open mistake to its node, and offers to practise them', async () => {
    const v = vaultOf({ a: 3 });
    await sit(v).whole(['a'], '++-');
    const page = await site(v).text('/progress');
    expect(page).toMatch(/Open mistakes \(1\).*href="\/quiz\?style=practice&amp;mistakes=1".*href="\/node\/a"/s);
  });

  it('counts overdue reviews apart from those of today and of later days', () => {
    const due = [-30, -1, 0, 1, 1, 27, 28];
    const v = vault(
      Object.fromEntries(due.map((days, n) => [`kb/n${n}.md`, node(`n${n}`, { next_review: addDays(TODAY, days) })])),
    );
    const { overdue, days, later } = dashboard(v.context(), {}).forecast;
    expect({ overdue, later }).toEqual({ overdue: 2, later: 1 });
    expect(days.map(({ reviews }) => reviews)).toEqual([1, 2, ...Array(25).fill(0), 1]);
  });

  it('draws a year, ending today, and marks a quiz that was stopped early', async () => {
    const page = await site(studyYear()).text('/progress');
    expect(page).toMatch(/calendar-today[^>]*><title>10 Mar 2026: 1<\/title><\/rect><\/svg>/);
    expect(page).toContain('Predicted 80% · Score 0% · incomplete');
    expect(page).not.toMatch(/NaN|undefined/);
  });

  it('keeps a title as text, and follows the language of the vault', async () => {
    const v = vault({
      'lstack.yaml': 'language: zh\n',
      'kb/u.md': node('u', { title: '"<i>u</i>"' }).replace('About u', 'a < b & c'),
      'kb/u/a.md': node('a'),
    });
    const page = await site(v).text('/progress');
    expect(page).toContain('各分支掌握情况');
    expect(page).toMatch(/href="\/node\/u">[^<]*&lt;/);
  });
});

it.each([0, 1, 5, 7, 13, 101, 9999])('a bar chart of %i has whole ticks from zero that hold the bar', (value) => {
  const chart = String(barChart({ description: 'd', xLabel: 'x', yLabel: 'y', bars: [{ label: 'a', value }] }));
  const ticks = [...chart.matchAll(/text-anchor="end">([^<]+)/g)].map(([, tick]) => Number(tick));
  expect(ticks[0]).toBe(0);
  expect(ticks.every(Number.isInteger)).toBe(true);
  expect(ticks.at(-1)).toBeGreaterThanOrEqual(value);
});
