import { html } from 'hono/html';
import { addDays, type Day } from '../../core/model/day.ts';
import { dateWriter } from '../dates.ts';
import type { Html } from '../layout.ts';
import { legend } from './figure.ts';

/** The year is drawn in two halves, which a narrow screen puts one above the other. */
const WEEKS_IN_HALF = 26;
const STEP = 17;
const SQUARE = 14;
const LEFT = 42;
const TOP = 22;
/** The least count of each shade. They are fixed, so that a day keeps its shade. */
const SHADES = [0, 1, 10, 20, 40];

interface Calendar {
  description: string;
  /** What is counted. */
  unit: string;
  counts: ReadonlyMap<Day, number>;
  today: Day;
  locale: string;
}

/** The Monday on which the calendar begins. */
export function firstDayShown(today: Day): Day {
  const sinceMonday = (new Date(today).getUTCDay() + 6) % 7;
  return addDays(today, -sinceMonday - (2 * WEEKS_IN_HALF - 1) * 7);
}

/** A square for each day of the last 52 weeks, a week to a column. */
export function calendar(year: Calendar): Html {
  const first = firstDayShown(year.today);
  const shades = SHADES.map((least, shade) => {
    const next = SHADES[shade + 1];
    const label = next === undefined ? `${least}+` : next === 1 ? '0' : `${least}–${next - 1}`;
    return { mark: `heat-${shade}`, label };
  });
  return html`<div class="calendar" role="img" aria-label="${year.description}">
    ${half(year, first)}${half(year, addDays(first, WEEKS_IN_HALF * 7))}
  </div>${legend(shades, year.unit)}`;
}

function half({ counts, today, locale }: Calendar, first: Day): Html {
  const month = dateWriter(locale, { month: 'short' });
  const weekday = dateWriter(locale, { weekday: 'short' });
  const date = dateWriter(locale, { day: 'numeric', month: 'short', year: 'numeric' });
  const marks = [0, 2, 4, 6].map(
    (row) => html`<text y="${TOP + row * STEP + SQUARE - 2}">${weekday(addDays(first, row))}</text>`,
  );
  for (let place = 0; place < WEEKS_IN_HALF * 7; place += 1) {
    const day = addDays(first, place);
    if (day > today) break;
    const week = Math.floor(place / 7);
    const x = LEFT + week * STEP;
    const dayOfMonth = new Date(day).getUTCDate();
    // The month under way at the left edge is named too, if the next one leaves it room.
    if (dayOfMonth === 1 || (place === 0 && dayOfMonth <= 8)) {
      const isAtEdge = week === WEEKS_IN_HALF - 1;
      marks.push(
        html`<text x="${isAtEdge ? x + SQUARE : x}" y="14" text-anchor="${isAtEdge ? 'end' : 'start'}">${month(day)}</text>`,
      );
    }
    const count = counts.get(day) ?? 0;
    const shade = SHADES.findLastIndex((least) => count >= least);
    marks.push(
      html`<rect class="heat-${shade}${day === today ? ' calendar-today' : ''}" x="${x}" y="${TOP + (place % 7) * STEP}" width="${SQUARE}" height="${SQUARE}" rx="3"><title>${date(day)}: ${count}</title></rect>`,
    );
  }
  return html`<svg viewBox="0 0 ${LEFT + WEEKS_IN_HALF * STEP} ${TOP + 7 * STEP}">${marks}</svg>`;
}
