// @ts-check
// The targets of commands.mjs, and how its results stand against them.

import { HEADERS } from './make-vault.mjs';
import { inMb, printTable, times, whole } from './tools/report.mjs';

/** @typedef {{name: string, nodes: number, headers: string, against: string} & import('./tools/timing.mjs').Figures} Result */
/** @typedef {{work: string, most: number, unit: string, figures: (results: Result[]) => number[], show?: typeof times}} Target */

/** @type {(results: Result[], name: string, nodes: number) => Result[]} */
const only = (results, name, nodes) => results.filter((result) => result.name === name && result.nodes === nodes);

/** @type {(name: string, nodes: number, most: number, baseline: string) => Target} */
const timeTarget = (name, nodes, most, baseline) => ({
  work: `${name}, ${whole(nodes)} nodes`,
  most,
  unit: `× ${baseline}`,
  figures: (results) => only(results, name, nodes).map(({ ratio }) => ratio),
});

/** @type {(step: string) => Target} */
const stepTarget = (step) => ({
  work: `${step}, at its slowest size`,
  most: 2.2,
  unit: '× bare Node',
  figures: (results) => results.filter(({ name }) => name === step).map(({ ratio }) => ratio),
});

/** @type {Target[]} */
const TARGETS = [
  timeTarget('`build`', 10_000, 5, 'the floor'),
  timeTarget('first `build`', 10_000, 5, 'the floor'),
  timeTarget('`lint`', 10_000, 4.5, 'the floor'),
  timeTarget('cold `lint`', 10_000, 4.5, 'the floor'),
  timeTarget('`due --json`', 10_000, 3, 'the floor'),
  timeTarget('`build`', 200, 3.5, 'bare Node'),
  ...['`proctor next`', '`proctor answer`', 'first `proctor answer`'].map(stepTarget),
  {
    work: 'Peak memory, `build`, 10,000 nodes',
    most: 180,
    unit: ' MB',
    figures: (results) =>
      ['`build`', 'first `build`'].flatMap((name) => only(results, name, 10_000)).map(({ mb }) => mb),
    show: inMb,
  },
  {
    work: 'Ten times the nodes, at worst',
    most: 12,
    unit: '× the time',
    figures: (results) => growthIn(results).map(({ growth }) => growth),
  },
];

/** @type {(results: Result[]) => (Result & {growth: number})[]} */
function growthIn(results) {
  return results.flatMap((small) =>
    only(results, small.name, 10 * small.nodes)
      .filter(({ headers }) => headers === small.headers)
      .map((large) => ({ ...small, growth: large.ms / small.ms })),
  );
}

/**
 * A target whose size was not run has no row.
 * @type {(results: Result[]) => void}
 */
export function printTargets(results) {
  const byHeaders = HEADERS.map((form) => results.filter(({ headers }) => headers === form));
  const columns = HEADERS.map((form) => `${form} headers`);

  const growths = byHeaders.map(growthIn);
  const growthRows = (growths[0] ?? []).map(({ name, nodes }, row) => [
    name,
    `${whole(nodes)} to ${whole(10 * nodes)}`,
    ...growths.map((column) => times(column[row]?.growth ?? NaN)),
  ]);
  if (growthRows.length > 0) printTable('Time for ten times the nodes', ['Work', 'Nodes', ...columns], growthRows, 2);

  const rows = TARGETS.filter(({ figures }) => figures(results).length > 0).map((target) => {
    const { work, most, unit, figures, show = times } = target;
    const worst = byHeaders.map((some) => Math.max(...figures(some)));
    return [work, `${most}${unit}`, ...worst.map(show), Math.max(...worst) <= most ? 'met' : 'missed'];
  });
  printTable('Targets', ['Work', 'At most', ...columns, 'Result'], rows, 2);
}
