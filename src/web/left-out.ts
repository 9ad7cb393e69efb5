import { html } from 'hono/html';
import { unreadableNotes } from '../actions/look/vault-facts.ts';
import { counted } from '../core/counted.ts';
import type { Context } from '../vault/context.ts';
import type { Html } from './layout.ts';

/** For every page that lists or counts notes. */
export function leftOutNotice(context: Context): Html | null {
  const count = unreadableNotes(context, {});
  if (count === 0) return null;
  return html`<p class="notice warn" lang="en">This page leaves out ${counted(count, 'note')} that cannot be read. <a href="/check">See what is wrong</a></p>`;
}
