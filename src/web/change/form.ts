import type { Context as Exchange } from 'hono';
import { html } from 'hono/html';
import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import type { Html } from '../layout.ts';
import { jsonBody } from '../safety.ts';

/** The fields of a form or an address. */
export type Sent = URLSearchParams;

const formSchema = z.object({ fields: z.array(z.tuple([z.string(), z.string()])) });

export async function sentIn(c: Exchange): Promise<Sent> {
  const form = formSchema.safeParse(await jsonBody(c));
  if (form.success) return new URLSearchParams(form.data.fields);
  throw new LstackError('usage', 'Send the form as {"fields": [[name, value], …]}.');
}

export function hiddenFields(fields: Record<string, string>): Html[] {
  return Object.entries(fields).map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`);
}

/** client/forms.ts sends it, and then goes where the reply says or shows the refusal under it. */
export function changeForm(action: string, hidden: Record<string, string>, inside: Html): Html {
  return html`<form class="change-form" method="post" action="${action}" autocomplete="off">
    ${hiddenFields(hidden)}${inside}<p class="notice bad" role="alert" hidden></p></form>`;
}

/** The page to return to. Only one of our own is accepted, so that a link cannot lead to another site. */
export function ownPage(address: string | null | undefined): string {
  return address && /^\/(?![/\\])[!-~]*$/.test(address) ? address : '/';
}
