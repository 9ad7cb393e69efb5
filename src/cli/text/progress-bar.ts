import type { Io } from '../io.ts';

const WIDTH = 24;
/** Less than this is over before a bar could be read. */
const LEAST_TOTAL = 500;
const CLEAR_LINE = '\r\u001b[K';

interface ProgressBar {
  show(stage: string, done: number, total: number): void;
  clear(): void;
}

/** Runs synchronous `work` with a bar, which is gone before anything else is printed. */
export function withProgressBar<T>(io: Io, work: (show: ProgressBar['show']) => T): T {
  const bar = progressBar(io);
  try {
    return work(bar.show);
  } finally {
    bar.clear();
  }
}

/** On standard error, and only for a person at a terminal. It draws at once, as the work never yields to a timer. */
export function progressBar(io: Io): ProgressBar {
  let shown = '';
  return {
    show: (stage, done, total) => {
      if (!io.interactive || total < LEAST_TOTAL) return;
      const share = Math.min(1, done / total);
      const line = `${stage} ${'█'.repeat(Math.round(share * WIDTH)).padEnd(WIDTH, '░')} ${Math.floor(share * 100)}%`;
      if (line !== shown) io.err(CLEAR_LINE + line);
      shown = line;
    },
    clear: () => {
      if (shown !== '') io.err(CLEAR_LINE);
    },
  };
}
