import { hashOf } from '../../core/digest.ts';
import type { Day } from '../../core/model/day.ts';
import { decodeLoosely } from '../../markdown/encoding.ts';
import { readFrontmatter } from '../../markdown/frontmatter/read.ts';
import type { Store } from '../store.ts';
import { namesIn } from './files.ts';

const NOTE_NAME = /^(\d{4}-\d\d-\d\d)-(\d{1,6})(?:-[\da-f]{6})?\.md$/i;

/**
 * Such as `log/2026-09-15-2-9f3a1c.md`. Two devices can give the same session number, so the name ends in a hash of the
 * text.
 */
export function notePath(day: Day, session: number, text: string): string {
  return `log/${day}-${session}-${hashOf(text).slice(0, 6)}.md`;
}

interface Logged {
  /** The highest session number among the day's notes; 0 when it has none. */
  session: number;
  /** The time of the latest evidence that they cover, spelt as in the evidence; empty when they name none. */
  until: string;
}

/** How far the notes in log/ have got with one day. */
export function loggedOn(store: Store, day: Day): Logged {
  const logged = { session: 0, until: '' };
  for (const name of namesIn(store, 'log')) {
    const [, noteDay, session] = NOTE_NAME.exec(name) ?? [];
    if (noteDay !== day) continue;
    const until = untilOf(store.read(`log/${name}`));
    logged.session = Math.max(logged.session, Number(session));
    if (until > logged.until) logged.until = until;
  }
  return logged;
}

/** A note written by hand names no time, so it hides no evidence from the next one. */
function untilOf(bytes: Uint8Array | null): string {
  const header = bytes && readFrontmatter(decodeLoosely(bytes));
  const written = header !== null && 'properties' in header ? header.properties.until : null;
  const time = typeof written === 'string' ? Date.parse(written) : Number.NaN;
  return Number.isNaN(time) ? '' : new Date(time).toISOString();
}

/** The path of the latest session's note, if there is one. */
export function newestNote(store: Store): string | null {
  const notes = namesIn(store, 'log').flatMap((name) => {
    const [, day, session = ''] = NOTE_NAME.exec(name) ?? [];
    return day === undefined ? [] : [{ path: `log/${name}`, order: `${day}-${session.padStart(6, '0')}` }];
  });
  return notes.sort((a, b) => (a.order < b.order ? -1 : 1)).at(-1)?.path ?? null;
}
