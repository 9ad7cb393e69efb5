import { LstackError } from '../core/errors.ts';

/** The name of the preference that is `none` while the learner would rather not be asked. */
export const PREDICTING = 'prediction';

/** A share from 0 to 1, or null when the learner declines. */
export function readPrediction(text: string): number | null {
  const said = text.normalize('NFKC').trim().toLowerCase();
  if (said === 'none') return null;
  const match = /^(\d*\.?\d+) ?(?:(%)|(?:\/|of|out of) ?(\d+))?$/.exec(said.slice(0, 40));
  const share = Number(match?.[1]) / (match?.[2] ? 100 : Number(match?.[3] ?? 1));
  if (share >= 0 && share <= 1) return share;
  throw new LstackError('usage', `"${text}" is not a prediction. Give a share such as 0.7, 7/10 or 70%, or none.`);
}
