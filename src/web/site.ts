import { owesViews } from '../actions/action.ts';
import { keepVault } from '../actions/keep.ts';
import { rebuildOwed } from '../actions/rebuild.ts';
import type { Day } from '../core/day.ts';
import { type ErrorCode, LstackError } from '../core/errors.ts';
import type { Context } from '../vault/context.ts';
import { type Figures, guardFigures } from './figures.ts';

/** What the server takes from the command that starts it. */
export interface Setting {
  root: string;
  today: Day | undefined;
  now(): Date;
  warn(warnings: readonly string[]): void;
  explain(error: unknown): { code: ErrorCode | 'unexpected'; message: string };
}

/** The vault as the pages see it. */
export interface Site {
  /** Reads the clock, so each request asks again: a server runs for days. */
  context(): Context;
  /** Differs once the vault or the day has changed. */
  edition(): string;
  figures: Figures;
  explain: Setting['explain'];
}

export function openSite({ root, today, now, warn, explain }: Setting): Site {
  const kept = keepVault(root);
  const context = (): Context => {
    const current = kept.within({ root, now: now(), today });
    try {
      if (owesViews(current)) warn(rebuildOwed(current));
    } catch (error) {
      // The page meets the same trouble, and says so itself if it matters.
      if (!(error instanceof LstackError)) throw error;
    }
    return current;
  };
  const edition = (): string => kept.edition({ root, now: now(), today });
  return { context, edition, figures: guardFigures(edition), explain };
}
