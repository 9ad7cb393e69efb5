import type { Dashboard } from '../../../actions/look/progress.ts';
import type { Day } from '../../../core/model/day.ts';
import type { DashboardWords } from '../../../locales/dashboard.ts';
import type { Forecast } from '../../../progress/forecast.ts';
import { barChart } from '../../charts/bar-chart.ts';
import { calendar, firstDayShown } from '../../charts/calendar.ts';
import { figure } from '../../charts/figure.ts';
import { dateWriter, writeDay } from '../../dates.ts';
import type { Html } from '../../layout.ts';
import { section } from './section.ts';

export function studyDays({ study_days, today }: Dashboard, { say, locale }: DashboardWords): Html {
  const first = firstDayShown(today);
  const days = study_days.filter(({ day }) => day >= first && day <= today);
  // A day whose answers were all left unmarked is a study day too.
  const counts = new Map(days.map(({ day, answers, recorded }) => [day, Math.max(1, answers + recorded)]));
  const description = say((w) => (days.length === 0 ? w.notStudied : w.studied(days.length)));
  const chart = figure(calendar({ description, unit: say((w) => w.perDay), counts, today, locale }), {
    summary: say((w) => w.asTable),
    head: [say((w) => w.day), say((w) => w.answers), say((w) => w.verdicts.correct), say((w) => w.recorded)],
    rows: days.toReversed().map(({ day, answers, correct, recorded }) => [writeDay(day), answers, correct, recorded]),
  });
  return section(
    'study-days',
    say((w) => w.studyDays),
    description,
    chart,
  );
}

export function comingReviews({ forecast, today }: Dashboard, words: DashboardWords): Html {
  return coming('reviews', forecast, today, words);
}

export function comingCards({ card_forecast, today }: Dashboard, words: DashboardWords): Html | false {
  const { overdue, days, later } = card_forecast;
  const hasAny = overdue + later > 0 || days.some(({ reviews }) => reviews > 0);
  return hasAny && coming('cards', card_forecast, today, words);
}

function coming(of: 'reviews' | 'cards', forecast: Forecast, today: Day, { say, brief, locale }: DashboardWords): Html {
  const { overdue, days, later } = forecast;
  const title = say((w) => (of === 'cards' ? w.comingCards : w.coming));
  const [now = 0, ...ahead] = days.map(({ reviews }) => reviews);
  const soon = ahead.reduce((sum, reviews) => sum + reviews, 0);
  if (overdue + now + soon + later === 0)
    return section(
      'coming',
      title,
      say((w) => w.noReviews),
    );
  const description = say((w) => w.load(overdue, now, soon, later));
  const date = dateWriter(locale, { day: 'numeric', month: 'short' });
  const bars = days.map(({ day, reviews }) => ({ label: day === today ? brief.today : date(day), value: reviews }));
  const chart = barChart({
    description,
    xLabel: say((w) => w.day),
    yLabel: say((w) => w[of]),
    bars,
    apart: { label: brief.overdue, value: overdue, tone: 'warning' },
  });
  const numbers = {
    summary: say((w) => w.asTable),
    head: [say((w) => w.day), say((w) => w[of])],
    rows: [
      [say((w) => w.overdue), overdue],
      ...bars.filter(({ value }) => value > 0).map(({ label, value }) => [label, value]),
      [say((w) => w.later), later],
    ],
  };
  return section(of === 'cards' ? 'coming-cards' : 'coming', title, description, figure(chart, numbers));
}
