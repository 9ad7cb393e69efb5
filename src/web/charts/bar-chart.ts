import { max, nice, ticks } from 'd3-array';
import { html } from 'hono/html';
import type { Html } from '../layout.ts';
import { across } from './figure.ts';

/** In pixels from the top. */
const TOP = 34;
const BASE = 184;
const LINE = 15;
const TICKS = 4;
/** As many labels as fit side by side on a phone. */
const FEW = 7;
/** As fractions of the chart's width. */
const WIDEST_BAR = 0.14;
const ROOM_APART = 0.18;

interface Bar {
  /** Under the axis. Of many bars, only evenly spaced ones show it. */
  label: string;
  /** More lines under the label. */
  note?: readonly string[];
  value: number;
  /** The value as it is written above the bar, if not as a plain number. */
  text?: string;
  tone?: 'accent' | 'warning' | 'quiet';
}

interface BarChart {
  /** What the chart says, in a sentence, for a screen reader. */
  description: string;
  xLabel: string;
  yLabel: string;
  bars: readonly Bar[];
  /** Stands before the others, behind a dividing line, on the same scale. */
  apart?: Bar;
  /** The top of the scale. By default it is a round number that holds every bar. */
  top?: number;
  /** Follows each tick's number. */
  unit?: string;
}

/** Upright bars from zero, with whole numbers as ticks. Put it in a `figure`. */
export function barChart({ description, xLabel, yLabel, bars, apart, top, unit = '' }: BarChart): Html {
  const all = apart ? [apart, ...bars] : bars;
  const end = top ?? nice(0, Math.max(TICKS, max(all, ({ value }) => value) ?? 0), TICKS)[1];
  const yOf = (value: number): number => Math.round(BASE - (value / end) * (BASE - TOP));
  const grid = ticks(0, end, TICKS).map(
    (
      tick,
    ) => html`<line class="${tick === 0 ? 'chart-axis' : ''}" x1="-4" x2="100%" y1="${yOf(tick)}" y2="${yOf(tick)}"/>
      <text x="-8" y="${yOf(tick) + 4}" text-anchor="end">${tick}${unit}</text>`,
  );
  const start = apart ? ROOM_APART + 0.06 : 0;
  const band = (1 - start) / bars.length;
  const width = Math.min(WIDEST_BAR, band * 0.72);
  const isCrowded = bars.length > FEW;
  const step = isCrowded ? labelStep(bars.length) : 1;
  const marks = bars.map((bar, place) => {
    const middle = start + (place + 0.5) * band;
    return [column(bar, middle, width, yOf(bar.value), isCrowded), place % step === 0 ? label(bar, middle) : ''];
  });
  const aside = apart && [
    column(apart, ROOM_APART * 0.25, Math.max(width, 0.05), yOf(apart.value), false),
    label(apart, ROOM_APART * 0.25),
    html`<line class="chart-axis" stroke-dasharray="3 3" x1="${across(ROOM_APART)}" x2="${across(ROOM_APART)}" y1="${TOP}" y2="${BASE}"/>`,
  ];
  const height = BASE + 44 + LINE * (max(all, ({ note }) => note?.length) ?? 0);
  return html`<div class="bar-chart"><svg width="100%" height="${height}" role="img" aria-label="${description}">
    <text x="-40" y="12">${yLabel}</text>${grid}${aside}${marks}
    <text x="50%" y="${height - 4}" text-anchor="middle">${xLabel}</text>
  </svg></div>`;
}

/** At most four labels, and where there are weeks of bars, whole weeks apart. */
function labelStep(bars: number): number {
  const step = Math.ceil(bars / 4);
  return step > 3 ? Math.ceil(step / 7) * 7 : step;
}

function column(bar: Bar, middle: number, width: number, y: number, isCrowded: boolean): Html {
  const { value, text = String(value), tone = 'accent' } = bar;
  if (value === 0 && isCrowded) return html``;
  const height = Math.max(value > 0 ? 2 : 0, BASE - y);
  const hasRoom = width > 0.016 || !isCrowded;
  return html`<rect class="tone-${tone}" x="${across(middle - width / 2)}" width="${across(width)}" y="${BASE - height}" height="${height}" rx="2"><title>${bar.label}: ${text}</title></rect>
    ${hasRoom && html`<text class="chart-value${isCrowded ? ' chart-roomy' : ''}" x="${across(middle)}" y="${BASE - height - 5}" text-anchor="middle">${text}</text>`}`;
}

function label(bar: Bar, middle: number): Html {
  const x = across(middle);
  return html`<line class="chart-axis" x1="${x}" x2="${x}" y1="${BASE}" y2="${BASE + 4}"/>
    <text x="${x}" y="${BASE + 18}" text-anchor="middle">${bar.label}</text>
    ${bar.note?.map((line, place) => html`<text x="${x}" y="${BASE + 20 + (place + 1) * LINE}" text-anchor="middle">${line}</text>`)}`;
}
