import { owesViews } from '../actions/action.ts';
import { rebuildOwed } from '../actions/edit/rebuild.ts';
import { cacheVault } from '../actions/look/cache.ts';
import { answerFigures, quizFigures } from '../actions/look/figures.ts';
import { type Failure, LstackError } from '../core/errors.ts';
import type { Day } from '../core/model/day.ts';
import type { Context } from '../vault/context.ts';
import type { Pairing } from './pairing.ts';

/** What the server takes from the command that starts it. */
export interface Setting {
  root: string;
  today: Day | undefined;
  now(): Date;
  warn(warnings: readonly string[]): void;
  explain(error: unknown): Failure;
  /** Set when other machines can reach the server. */
  pairing?: Pairing;
}

/** The vault as the pages see it. */
export interface Site {
  /** Reads the clock, so each request asks again: a server runs for days. */
  context(): Context;
  /** Reads nothing of the vault, so it is safe for a request from a stranger. */
  plainContext(): Context;
  pairing?: Pairing;
  /** Differs once the vault or the day has changed. */
  revision(): string;
  figures: Figures;
  /** What each undo on these pages took back, by its apply. An address carries only the id, so no link can put words on a page. */
  undone: Map<string, string>;
  explain: Setting['explain'];
}

export function openSite({ root, today, now, warn, explain, pairing }: Setting): Site {
  const cache = cacheVault(root);
  const context = (): Context => {
    const current = cache.within({ root, now: now(), today });
    try {
      if (owesViews(current)) warn(rebuildOwed(current));
    } catch (error) {
      // The page meets the same trouble, and says so itself if it matters.
      if (!(error instanceof LstackError)) throw error;
    }
    return current;
  };
  const revision = (): string => cache.revision({ root, now: now(), today });
  const plainContext = (): Context => ({ root, now: now(), today });
  return { context, plainContext, pairing, revision, figures: guardFigures(revision), undone: new Map(), explain };
}

/** Keeps the figure of an answer back until a quiz or a node's page has shown that answer. Files are real paths. */
interface Figures {
  isHidden(context: Context, file: string): boolean;
  /** A node's page has unfolded the answer that has these. */
  release(files: readonly string[]): void;
}

function guardFigures(revision: () => string): Figures {
  const released = new Set<string>();
  let known: { revision: string; files: Set<string> } | undefined;
  return {
    isHidden(context: Context, file: string): boolean {
      const now = revision();
      if (known?.revision !== now) known = { revision: now, files: new Set(answerFigures(context, {})) };
      if (!known.files.has(file)) return false;
      const { shown, hidden } = quizFigures(context, {});
      return !shown.includes(file) && (hidden.includes(file) || !released.has(file));
    },
    release(files: readonly string[]): void {
      for (const file of files) released.add(file);
    },
  };
}
