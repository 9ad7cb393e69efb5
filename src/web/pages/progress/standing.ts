import { html } from 'hono/html';
import type { Dashboard } from '../../../actions/dashboard.ts';
import { beltOf, percent } from '../../../actions/progress.ts';
import type { DashboardWords } from '../../../locales/dashboard.ts';
import type { Html } from '../../layout.ts';
import { withCode } from '../../parts.ts';

export function standing(report: Dashboard, words: DashboardWords): Html {
  const { say } = words;
  const { total, correct, accuracy } = report;
  const facts = [
    [
      say((w) => w.dayStreak),
      say((w) => w.dayCount(report.day_streak)),
      say((w) => w.longest(report.longest_day_streak)),
    ],
    [say((w) => w.answerStreak), report.answer_streak, say((w) => w.longest(report.longest_answer_streak))],
    [
      say((w) => w.accuracy),
      total === 0 ? '–' : percent(accuracy),
      say((w) => (total === 0 ? w.noAnswers : w.rightOf(correct, total))),
    ],
  ];
  const welcome = html`<div class="notice progress-welcome"><span>${withCode(say((w) => w.nothingYet))}</span>
    <a class="button primary" href="/quiz">${say((w) => w.startQuiz)}</a></div>`;
  return html`${total === 0 && Object.values(report.status_counts).some((nodes) => nodes > 0) && welcome}
  <div class="progress-standing">${report.gamification && belt(report, words)}
    <dl class="card">${facts.map(([name, value, note]) => html`<div><dt>${name}</dt><dd class="progress-number">${value}</dd><dd>${note}</dd></div>`)}</dl>
  </div>`;
}

function belt(report: Dashboard, { say }: DashboardWords): Html {
  const { name, way, xp, needs } = beltOf(report, say);
  return html`<section class="card progress-belt" aria-labelledby="belt-title">
    <header><h2 id="belt-title" class="belt-${report.belt}">${name}</h2><span>${xp}</span></header>
    <progress value="${way}" aria-label="${xp}"></progress>
    ${needs.map((need) => html`<p class="muted">${need}</p>`)}
  </section>`;
}
