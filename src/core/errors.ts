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

/** A failure that the learner can act on. The message is one line: what is wrong, where, and the way forward. */
export class LstackError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.name = 'LstackError';
    this.code = code;
  }
}
