import { commandOf, type Way } from './way-forward.ts';

/** Programs read these codes in `--json` replies, so one is never renamed. */
export type ErrorCode =
  | 'usage'
  | 'no_vault'
  | 'bad_settings'
  | 'not_found'
  | 'unreadable'
  | 'refused'
  | 'out_of_order'
  | 'stale'
  | 'locked'
  | 'write_failed'
  | 'too_large';

/** A failure that the learner can act on. */
export class LstackError extends Error {
  readonly code: ErrorCode;
  /** One line: what is wrong, where, and what to do about it unless `ways` says that. */
  readonly problem: string;
  readonly ways: readonly Way[];

  /** `message` has the ways as commands, for a reader who gets nothing else. */
  constructor(code: ErrorCode, problem: string, ...ways: Way[]) {
    super([problem, ...ways.map((way) => `\`${commandOf(way)}\`: ${way.meaning}.`)].join(' '));
    this.name = 'LstackError';
    this.code = code;
    this.problem = problem;
    this.ways = ways;
  }
}

/**
 * The store knows this file only by its stamp. The host loads it and runs the request again, so nothing on the way up
 * may handle this error. It is no `LstackError`, and a `catch` that takes more than those must throw it on.
 */
export class NotLoaded extends Error {
  readonly path: string;

  constructor(path: string) {
    super(`${path} is not loaded yet`);
    this.path = path;
  }
}

/** Any failure, as a door reports it. */
export type Failure = Pick<LstackError, 'message' | 'problem' | 'ways'> & { code: ErrorCode | 'unexpected' };

export function failureOf(error: unknown): Failure {
  if (error instanceof LstackError) return error;
  const reason = (error instanceof Error ? error.message : String(error)).replaceAll('\n', ' ');
  const message =
    error instanceof Error && 'syscall' in error
      ? `The system refused (${reason}). Check that file, then try again.`
      : `${reason}. This is a fault in lstack; please report it with your command.`;
  return { code: 'unexpected', message, problem: message, ways: [] };
}
