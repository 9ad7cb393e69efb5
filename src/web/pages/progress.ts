import type { Hono } from 'hono';
import { html } from 'hono/html';
import { dashboard } from '../../actions/dashboard.ts';
import { dashboardWords } from '../../locales/dashboard.ts';
import { page } from '../layout.ts';
import { withCode } from '../parts.ts';
import type { Site } from '../site.ts';
import { calibration, predictions } from './progress/calibration.ts';
import { comingReviews, studyDays } from './progress/days.ts';
import { mastery } from './progress/mastery.ts';
import { mistakes } from './progress/mistakes.ts';
import { standing } from './progress/standing.ts';

export function addProgress(app: Hono, site: Site): void {
  app.get('/progress', (c) => {
    const context = site.context();
    const report = dashboard(context, {});
    const words = dashboardWords(report.language);
    const title = words.say((w) => w.progress);
    const sections = [standing, studyDays, comingReviews, calibration, predictions, mastery];
    const body = html`<div class="progress" lang="${words.locale}">
      <h1>${title}</h1>
      ${report.warnings.map((warning) => html`<p class="notice warn" lang="en">${withCode(warning)}</p>`)}
      ${sections.map((section) => section(report, words))}
      ${mistakes(report, words, context)}
    </div>`;
    return page(c, { title, nav: 'progress', body, wide: true });
  });
}
