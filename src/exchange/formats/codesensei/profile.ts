import { BELTS } from '../../../core/belt.ts';
import { found, isRawItem, plainWord, type RawItem, textOf, textsOf } from '../../../quiz/item.ts';
import type { Balance, Skipped } from '../../haul.ts';
import { listOf, malformed } from '../../json-file.ts';
import type { Concepts } from './concepts.ts';

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** Hands the answers to their concepts. `written` is a profile, or an export that wraps one. */
export function readProfile(written: RawItem, file: string, concepts: Concepts, skipped: Skipped[]): Balance {
  const profile = isRawItem(written.profile) ? written.profile : written;
  if (['xp', 'belt', 'quiz_history'].every((key) => profile[key] === undefined)) {
    throw malformed(file, 'it has no xp, belt or quiz_history; expected a CodeSensei profile');
  }
  for (const [index, entry] of listOf(profile.quiz_history).entries()) {
    const fields = isRawItem(entry) ? entry : {};
    const concept = textOf(fields.concept);
    const result = plainWord(textOf(fields.result) ?? '');
    const where = `${file}, quiz_history ${index + 1}`;
    if (concept === undefined) skipped.push({ where, why: `concept is ${found(fields.concept)}; expected its name` });
    else if (result !== 'correct' && result !== 'incorrect') {
      skipped.push({ where, why: `result is ${found(fields.result)}; expected correct or incorrect` });
    } else {
      const topic = concepts.of(concept);
      topic.reviews ??= [];
      topic.reviews.push({ at: timeOf(fields.timestamp), correct: result === 'correct' });
    }
  }
  for (const key of ['concepts_seen', 'concepts_mastered']) {
    const names = textsOf(profile[key]).join(', ');
    if (names !== '') skipped.push({ where: `${file}, ${key}`, why: `an import sets no status (${names})` });
  }
  const counts = ['quizzes', 'streak', 'achievements', 'preferences'].filter((key) => profile[key] !== undefined);
  const why = 'only XP, belt and quiz_history carry over';
  if (counts.length > 0) skipped.push({ where: `${file}, ${counts.join(', ')}`, why });
  return balanceOf(profile, file, skipped);
}

function balanceOf({ xp = 0, belt }: RawItem, file: string, skipped: Skipped[]): Balance {
  const points = Math.floor(Number(textOf(xp)));
  const isSound = Number.isSafeInteger(points) && points >= 0;
  if (!isSound) skipped.push({ where: `${file}, xp`, why: `it is ${found(xp)}; expected a number from 0` });
  const colour = plainWord(textOf(belt) ?? '').replace(/_belt$/, '');
  const earned = BELTS.find((one) => one === colour);
  if (earned === undefined && colour !== '') {
    skipped.push({ where: `${file}, belt`, why: `it is ${found(belt)}; expected one of ${BELTS.join(', ')}` });
  }
  return { xp: isSound ? points : 0, belt: earned };
}

/** A time without a zone is taken as UTC, so that it is the same on every machine. */
function timeOf(written: unknown): string | null {
  const [, day, time = '12:00', zone = 'Z'] = TIME.exec(textOf(written) ?? '') ?? [];
  const moment = day === undefined ? Number.NaN : Date.parse(`${day}T${time}${zone}`);
  return Number.isNaN(moment) ? null : new Date(moment).toISOString();
}
