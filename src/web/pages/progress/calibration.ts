import { html } from 'hono/html';
import type { Dashboard } from '../../../actions/look/progress.ts';
import { percent, scoreOf, share } from '../../../actions/look/progress.ts';
import type { DashboardWords } from '../../../locales/dashboard.ts';
import { barChart } from '../../charts/bar-chart.ts';
import { figure, legend } from '../../charts/figure.ts';
import { shareAxis, shareBar } from '../../charts/share-bars.ts';
import type { Html } from '../../layout.ts';
import { section } from './section.ts';

const PREDICTIONS_DRAWN = 6;

export function calibration({ calibration: { stated, inferred } }: Dashboard, words: DashboardWords): Html {
  const { say } = words;
  const charts = [
    { title: say((w) => w.saidSure), levels: stated.filter(({ confidence }) => typeof confidence === 'number') },
    // Words come surest first, and each chart rises to the right.
    {
      title: say((w) => w.sureOrNot),
      levels: stated.filter(({ confidence }) => typeof confidence !== 'number').reverse(),
    },
    { title: say((w) => w.soundedSure), levels: inferred.toReversed() },
  ]
    .filter(({ levels }) => levels.length > 0)
    .map(({ title, levels }) => html`<div><h3>${title}</h3>${byConfidence(levels, words)}</div>`);
  const title = say((w) => w.calibration);
  if (charts.length === 0)
    return section(
      'calibration',
      title,
      say((w) => w.noCalibration),
    );
  return section(
    'calibration',
    title,
    say((w) => w.readCalibration),
    html`<div class="progress-charts">${charts}</div>`,
  );
}

function byConfidence(levels: Dashboard['calibration']['stated'], { say, brief }: DashboardWords): Html {
  const rows = levels.map((level) => [say((w) => w.sureness[level.confidence]), share(level)]);
  const chart = barChart({
    description: rows.map((row) => row.join(': ')).join('; '),
    xLabel: say((w) => w.confidenceScale(levels.some(({ confidence }) => typeof confidence === 'number'))),
    yLabel: say((w) => w.accuracy),
    top: 100,
    unit: '%',
    bars: levels.map(({ confidence, accuracy, correct, total }) => ({
      label: typeof confidence === 'number' ? String(confidence) : brief.sureness[confidence],
      note: [String(correct), `${brief.of} ${total}`],
      value: accuracy * 100,
      text: percent(accuracy),
    })),
  });
  return figure(chart, {
    summary: say((w) => w.asTable),
    head: [say((w) => w.confidence), say((w) => w.accuracy)],
    rows,
  });
}

export function predictions(report: Dashboard, { say }: DashboardWords): Html {
  const latestFirst = report.calibration.predictions.toReversed();
  if (latestFirst.length === 0) return html``;
  const [expected, score] = [say((w) => w.predicted), say((w) => w.score)];
  const pairs = latestFirst.slice(0, PREDICTIONS_DRAWN).map(({ day, title, predicted, scored, complete }) => {
    const before = { mark: 'tone-quiet', label: `${expected} ${percent(predicted)}`, share: predicted };
    const after = { mark: 'tone-accent', label: `${score} ${scoreOf(percent(scored), complete, say)}`, share: scored };
    return html`<li><div>${title}<small>${day} · ${before.label} · ${after.label}</small></div>
      <div>${shareBar([before])}${shareBar([after])}</div></li>`;
  });
  const chart = html`<ul class="progress-rows">${pairs}<li aria-hidden="true"><div></div>${shareAxis(say((w) => w.accuracy))}</li></ul>
    ${legend([
      { mark: 'tone-quiet', label: expected },
      { mark: 'tone-accent', label: score },
    ])}`;
  const numbers = {
    summary: say((w) => w.asTable),
    head: [say((w) => w.quiz), say((w) => w.day), expected, score],
    rows: latestFirst.map(({ day, title, predicted, scored, complete }) => [
      title,
      day,
      percent(predicted),
      scoreOf(percent(scored), complete, say),
    ]),
  };
  return section(
    'predictions',
    say((w) => w.predictions),
    say((w) => w.readPredictions),
    figure(chart, numbers),
  );
}
