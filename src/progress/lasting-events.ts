import { isDay } from '../core/model/day.ts';
import { EVIDENCE_VERSION } from '../core/model/event.ts';
import { pluginReviewSchema } from '../core/model/plugin-review.ts';
import type { LastingEvent } from './history.ts';

const HEAD = `{"v":${EVIDENCE_VERSION},"type":"`;
const OWN_HEAD = new RegExp(`\\${HEAD}\\w+"`, 'y');
/** Nearly every line is one of these. Naming them makes no new string, and their second letters tell them apart. */
const COMMON_TYPES: ({ type: string; head: RegExp } | undefined)[] = [];
for (const type of ['verdict', 'asked', 'answered']) {
  COMMON_TYPES[type.charCodeAt(1)] = { type, head: new RegExp(`\\${HEAD}${type}"`, 'y') };
}

/** For each type that history keeps, verdicts apart, the keys that its folds cannot do without. */
const TEXT_KEYS: Readonly<Record<string, readonly string[] | undefined>> = {
  asked: ['quiz', 'question', 'fingerprint'],
  revealed: ['quiz', 'question', 'fingerprint'],
  voided: ['quiz', 'question', 'fingerprint'],
  taken_back: [],
  suspended: ['apply', 'node', 'question'],
  finished: ['quiz', 'style', 'title'],
  applied: ['apply', 'node', 'what', 'on'],
  replayed: ['apply', 'node', 'covers'],
  renamed: ['apply', 'from', 'to'],
  redated: ['apply'],
  imported: ['apply', 'node'],
  balance: ['apply', 'source'],
  looked: ['node'],
  undone: ['apply'],
  preference: ['name'],
} satisfies Record<Exclude<LastingEvent['type'], 'verdict'>, string[]>;

/**
 * The events of one evidence file that history keeps, or the number of its format if that is a newer one.
 * Most lines matter only to their own quiz. They are told by their first bytes and never parsed.
 * `complete` gives a review's line the keys that it leaves out.
 */
export function lastingEvents(
  text: string,
  complete?: (line: Record<string, unknown>) => void,
): LastingEvent[] | number {
  const events: LastingEvent[] = [];
  /** Where the line starts that showed the open question; negative when none is open. */
  let unsettled = -1;
  const keep = (start: number): boolean => {
    const event = parsed(text.slice(start, endOfLine(text, start)));
    if (isRecord(event)) complete?.(event);
    if (!isLasting(event)) return false;
    events.push(event);
    return true;
  };
  for (let start = 0; start < text.length; start = endOfLine(text, start) + 1) {
    const type = typeOfLine(text, start);
    if (typeof type === 'number') return type;
    if (type === 'asked' || type === 'revealed') unsettled = start;
    else if (type === 'verdict' || (type !== 'answered' && Object.hasOwn(TEXT_KEYS, type))) {
      // The key of a question that was voided, or left for the card before it, may have been shown all the same.
      if ((type === 'voided' || type === 'taken_back') && unsettled >= 0) keep(unsettled);
      if (keep(start) && type === 'verdict') unsettled = -1;
    }
  }
  if (unsettled >= 0) keep(unsettled);
  return events;
}

function endOfLine(text: string, start: number): number {
  const end = text.indexOf('\n', start);
  return end < 0 ? text.length : end;
}

function typeOfLine(text: string, start: number): string | number {
  const likely = COMMON_TYPES[text.charCodeAt(start + HEAD.length + 1)];
  if (likely !== undefined) {
    likely.head.lastIndex = start;
    if (likely.head.test(text)) return likely.type;
  }
  OWN_HEAD.lastIndex = start;
  if (OWN_HEAD.test(text)) return text.slice(start + HEAD.length, OWN_HEAD.lastIndex - 1);
  return typeOfOddLine(text.slice(start, endOfLine(text, start)));
}

/** A line that another program spelt differently, or that is torn, or of another format. */
function typeOfOddLine(line: string): string | number {
  const event = parsed(line);
  if (!isRecord(event)) return '';
  if (typeof event.v === 'number' && event.v > EVIDENCE_VERSION) return event.v;
  return typeof event.type === 'string' ? event.type : '';
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line.trim());
  } catch {
    return undefined;
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** By hand, as a schema would cost several times the parsing. */
function isLasting(event: unknown): event is LastingEvent {
  if (!isRecord(event) || event.v !== EVIDENCE_VERSION || typeof event.type !== 'string') return false;
  if (typeof event.id !== 'string' || typeof event.at !== 'string' || !isKnownDay(event.day)) return false;
  if (event.type === 'verdict') return isWholeVerdict(event);
  if ((event.type === 'voided' || event.type === 'taken_back') && !Array.isArray(event.cancels)) return false;
  if (event.type === 'redated' && (!Array.isArray(event.events) || Number.isNaN(Date.parse(event.at)))) return false;
  if (event.type === 'preference' && event.value !== null && typeof event.value !== 'string') return false;
  if (event.type === 'imported' && !isWholeImport(event)) return false;
  if (event.type === 'looked' && !isWholeLook(event)) return false;
  if (event.type === 'balance' && !Number.isFinite(event.xp)) return false;
  return TEXT_KEYS[event.type]?.every((key) => typeof event[key] === 'string') ?? false;
}

/** Key by key, which is several times quicker than by a list of keys. */
function isWholeVerdict({ quiz, question, fingerprint, verdict, by, plugin_review }: Record<string, unknown>): boolean {
  if (plugin_review !== undefined && !pluginReviewSchema.safeParse(plugin_review).success) return false;
  const isNamed = typeof quiz === 'string' && typeof question === 'string' && typeof fingerprint === 'string';
  return isNamed && typeof verdict === 'string' && typeof by === 'string';
}

function isWholeLook({ keys, question }: Record<string, unknown>): boolean {
  return Number.isInteger(keys) && (question === undefined || typeof question === 'string');
}

function isWholeImport({ question, reviews, schedule }: Record<string, unknown>): boolean {
  const isReview = (one: unknown): boolean =>
    Array.isArray(one) && (one[0] === null || isDay(one[0])) && typeof one[2] === 'boolean';
  if (schedule !== undefined && !isWholeSchedule(schedule)) return false;
  return (question === null || typeof question === 'string') && Array.isArray(reviews) && reviews.every(isReview);
}

function isWholeSchedule(schedule: unknown): boolean {
  if (!isRecord(schedule) || (schedule.due !== null && !isDay(schedule.due))) return false;
  const { ratings, interval = 0 } = schedule;
  const isRating = (one: unknown): boolean => Array.isArray(one) && isDay(one[0]) && typeof one[1] === 'number';
  return Array.isArray(ratings) && ratings.every(isRating) && Number.isInteger(interval);
}

let lastGoodDay = '';

/** A file's lines nearly all have the same day, so it is checked once. */
function isKnownDay(value: unknown): boolean {
  if (value === lastGoodDay && value !== '') return true;
  if (!isDay(value)) return false;
  lastGoodDay = value;
  return true;
}
