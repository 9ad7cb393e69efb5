import { html } from 'hono/html';
import { commandLine } from '../../../actions/command-line.ts';
import type { LookedUp } from '../../../actions/look-up.ts';
import { whenText } from '../../../actions/queue-words.ts';
import { confidentMissesText } from '../../../core/calibration-gap.ts';
import { type Day, daysBetween } from '../../../core/day.ts';
import { struggleText } from '../../../core/struggle.ts';
import { dateWriter } from '../../charts/dates.ts';
import type { Html } from '../../layout.ts';
import { relativeName } from './relatives.ts';

export const writeDay = dateWriter('en-GB', { day: 'numeric', month: 'short', year: 'numeric' });
const relativeDays = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
const NAMED_NEEDS = 3;

/** What comes next for the node, and what it rests on. */
export function schedule(node: LookedUp): Html {
  return html`<strong>${nextStep(node)}</strong><p class="muted">${soFar(node).join(' ')}</p>`;
}

function nextStep({ id, place, today }: LookedUp): Html | string {
  switch (place.list) {
    case 'due':
      return place.overdue_days === 0 ? 'Due today' : `Was due ${when(-place.overdue_days)}`;
    case 'coming':
      return `Next review ${when(daysBetween(today, place.on))}, on ${writeDay(place.on)}`;
    case 'paused':
      return place.by.id === id ? 'Paused' : html`Paused with ${relativeName(place.by)}`;
    case 'never_tested':
      return 'Waiting for its first test';
    case 'heading':
      return 'It only groups the topics under it';
    case 'frontier':
      return 'Ready to learn';
    case 'blocked': {
      const names = place.needs.slice(0, NAMED_NEEDS).map((need, i) => html`${i > 0 && ', '}${relativeName(need)}`);
      const more = place.needs.length - names.length;
      return html`First learn ${names}${more > 0 && ` and ${more} more`}`;
    }
  }
}

function soFar({ id, fields, heading, place, today, test_after_study, keeps_failing }: LookedUp): string[] {
  const { last_tested, last_studied, last_result, passes_in_a_row, confidence } = fields;
  const ago = (day: Day): string => when(daysBetween(today, day));
  const score = last_result === null ? '' : `: ${last_result.replace('/', ' of ')} right`;
  const exam = 'exam' in place ? place.exam : null;
  const sentences = [
    exam !== null && `This is its final review before the exam on ${writeDay(exam)}.`,
    place.list === 'paused' && `It is out of the queue until you run: ${commandLine('resume', id)}.`,
    keeps_failing !== null && `It ${struggleText(keeps_failing)}.`,
    last_tested !== null && `Last tested ${ago(last_tested)}${score}.`,
    passes_in_a_row > 1 && `${passes_in_a_row} passes in a row.`,
    last_studied !== null && `Last studied ${ago(last_studied)}.`,
    last_studied === today && `A test counts from ${whenText(test_after_study, today)}.`,
    confidence !== null && `You rated your confidence ${confidence} of 4.`,
    place.list === 'due' && place.gap && gapSentence(place.confident_misses),
  ].filter((sentence) => sentence !== false);
  return sentences.length === 0 && fields.status === 'new' && !heading ? ['You have not studied this yet.'] : sentences;
}

function gapSentence(misses: number | null): string {
  if (misses === null) return 'You felt sure, but the last test says otherwise.';
  return `The last test had ${confidentMissesText(misses)}.`;
}

function when(daysFromToday: number): string {
  return relativeDays.format(daysFromToday, 'day');
}
