import type { Looked } from '../../core/model/event.ts';
import { KEYS_OF_A_RETAKE } from '../../core/schedule/scoring.ts';
import type { History } from '../../progress/history.ts';
import type { Moment } from '../context.ts';
import { ifWritable } from '../write/file.ts';
import { logEvents, newFileId } from './file.ts';
import { historySince } from './history.ts';
import { latestQuiz } from './quiz-file.ts';

/** No learner's day began longer ago than this, in any time zone. */
const TWO_DAYS_MS = 2 * 24 * 60 * 60 * 1000;

/** Notes that a person was shown answers. False if the vault cannot be written to, which must not stop the reading. */
export function recordLook(moment: Moment, ...looks: Omit<Looked, 'type'>[]): boolean {
  const { store } = moment;
  const record = (): boolean => {
    const earlier = latestLooks(moment);
    const events = looks.filter((look) => !isKnown(look, earlier)).map((look): Looked => ({ type: 'looked', ...look }));
    if (events.length > 0) logEvents(moment, events);
    return true;
  };
  return ifWritable(() => store.exclusive(record)) ?? false;
}

/**
 * Today's looks since the latest quiz began. Earlier looks are left out, so that one made during an open quiz is always
 * logged.
 */
function latestLooks({ store, now, today }: Moment): History['looks'] {
  const earliest = newFileId(new Date(now.getTime() - TWO_DAYS_MS));
  const quiz = latestQuiz(store)?.started.quiz ?? '';
  const [, later = earliest] = [quiz, earliest].sort();
  return historySince(store, later).looks.filter(({ day }) => day === today);
}

/**
 * Whether logging this look would add nothing. Once `KEYS_OF_A_RETAKE` of a node's answers were seen, the day's test is
 * already lost, so more looks change nothing.
 */
function isKnown(look: Omit<Looked, 'type'>, earlier: readonly Looked[]): boolean {
  const own = earlier.filter(({ node }) => node === look.node);
  if (own.reduce((sum, { keys }) => sum + keys, 0) >= KEYS_OF_A_RETAKE) return true;
  return own.some(({ question, keys }) => keys >= look.keys && (question === undefined || question === look.question));
}
