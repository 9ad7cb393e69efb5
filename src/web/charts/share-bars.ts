import { html } from 'hono/html';
import type { Html } from '../layout.ts';
import { across } from './figure.ts';

const HEIGHT = 14;
const TICKS = [0, 0.25, 0.5, 0.75, 1];

interface Share {
  /** Its class. */
  mark: string;
  label: string;
  /** From 0 to 1. */
  share: number;
}

/** One flat bar, filled from the left by each part in turn. */
export function shareBar(parts: readonly Share[]): Html {
  const shown = parts.filter(({ share }) => share > 0);
  let start = 0;
  const marks = shown.map(({ mark, label, share }) => {
    const x = across(start);
    start += share;
    return html`<rect class="${mark}" x="${x}" width="${across(share)}" height="${HEIGHT}" rx="2"><title>${label}</title></rect>`;
  });
  const description = parts.map(({ label }) => label).join(', ');
  return html`<svg width="100%" height="${HEIGHT}" role="img" aria-label="${description}">${marks}</svg>`;
}

/** From 0% to 100%, to stand under a column of such bars. */
export function shareAxis(label: string): Html {
  const marks = TICKS.map((tick) => {
    const anchor = tick === 0 ? 'start' : tick === 1 ? 'end' : 'middle';
    const x = across(tick);
    return html`<line class="chart-axis" x1="${x}" x2="${x}" y2="5"/><text x="${x}" y="18" text-anchor="${anchor}">${x}</text>`;
  });
  return html`<svg width="100%" height="40" aria-hidden="true">
    <line class="chart-axis" x2="100%"/>${marks}<text x="50%" y="36" text-anchor="middle">${label}</text>
  </svg>`;
}
