// @ts-check
// What a benchmark prints is Markdown, ready for docs/.
import os from 'node:os';

/** @type {(value: number) => string} */
export const whole = (value) => Math.round(value).toLocaleString('en-US');

/** @type {(ms: number) => string} */
export const inMs = (ms) => `${whole(ms)} ms`;

/** @type {(mb: number) => string} */
export const inMb = (mb) => `${whole(mb)} MB`;

/** @type {(ratio: number) => string} */
export const times = (ratio) => `${ratio.toFixed(2)}×`;

/** @type {() => void} */
export function printHardware() {
  const cores = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model.trim() ?? 'an unknown processor'}`;
  const memory = `${whole(os.totalmem() / 2 ** 30)} GB of memory`;
  const load = `load average ${os.loadavg()[0]?.toFixed(1)} at the start`;
  console.log(`Node ${process.versions.node} on ${os.type()} ${os.arch()}, ${cores}, ${memory}, ${load}.`);
}

/**
 * The first `labels` columns hold words, and the others figures, which are set to the right.
 * @type {(title: string, headings: string[], rows: string[][], labels?: number) => void}
 */
export function printTable(title, headings, rows, labels = 1) {
  const rule = headings.map((_, column) => (column < labels ? '---' : '---:'));
  console.log(`\n${title}\n`);
  for (const cells of [headings, rule, ...rows]) console.log(`| ${cells.join(' | ')} |`);
}

/** @type {(message: string) => never} */
export function stop(message) {
  console.error(message);
  process.exit(2);
}

/** @type {(predictions: {chance: number, recalled: boolean}[]) => string} */
export function logLoss(predictions) {
  const sum = predictions.reduce((loss, { chance, recalled }) => loss - Math.log(recalled ? chance : 1 - chance), 0);
  return (sum / predictions.length).toFixed(4);
}
