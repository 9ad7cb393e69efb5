import type { Day } from '../core/model/day.ts';
import type { Settings } from '../core/model/settings.ts';
import type { Nodes } from './read/nodes.ts';

/** Where and when a command runs, found once by the door. */
export interface Context {
  root: string;
  now: Date;
  /** Set by `--today`. Otherwise the day follows from `now` and the vault's settings. */
  today?: Day;
  /** A door that runs for long keeps the nodes in memory here. */
  cache?: { nodes(settings: Settings): Nodes };
}

/** A context whose day is settled. */
export interface Moment {
  root: string;
  now: Date;
  today: Day;
}
