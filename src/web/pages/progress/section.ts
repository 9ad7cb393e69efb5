import { html } from 'hono/html';
import type { Html } from '../../layout.ts';

/** A card under a heading, with a sentence on how to read it, or on why it is empty. */
export function section(id: string, title: string, lead: string | Html, content?: Html): Html {
  return html`<section class="card" id="${id}" aria-labelledby="${id}-title">
    <h2 id="${id}-title">${title}</h2>${lead && html`<p class="muted">${lead}</p>`}${content}
  </section>`;
}
