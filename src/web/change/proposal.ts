import type { Hono } from 'hono';
import { html } from 'hono/html';
import { proposalToShow, type ShownPart, type ShownProposal } from '../../actions/look/waiting.ts';
import { counted } from '../../core/counted.ts';
import type { Context } from '../../vault/context.ts';
import { type Html, page } from '../layout.ts';
import { renderMarkdown } from '../markdown/render.ts';
import { inPlainWords } from '../plain-words.ts';
import { labelIn } from '../quiz/controls.ts';
import type { Site } from '../site.ts';
import { changeForm, ownPage } from './form.ts';
import { partPreview } from './preview.ts';

const UNFOLDED_PARTS = 10;

export function addProposal(app: Hono, site: Site): void {
  app.get('/proposal/:id', (c) => {
    const context = site.context();
    const shown = proposalToShow(context, { proposal: c.req.param('id') });
    const places = { next: ownPage(c.req.query('next')), back: ownPage(c.req.query('back') ?? c.req.query('next')) };
    if (shown === null) {
      c.status(404);
      const body = html`<div class="empty"><h1>This preview is no longer waiting</h1><p>It was written or discarded.</p>
        <div class="actions"><a class="button primary" href="/">Go to Today</a></div></div>`;
      return page(c, { title: 'Preview', body, follows: false });
    }
    const decision = html`<div class="actions change-decision">
      <button class="button primary" name="write" value="yes" autofocus>Write it</button>
      <button class="button" name="write" value="no">Discard</button></div>`;
    const body = html`<h1>Write this change?</h1>${previewOf(shown, context)}
      ${changeForm(`/proposal/${shown.proposal}`, places, decision)}`;
    return page(c, { title: 'Preview', body, follows: false });
  });
}

function previewOf({ summary, parts }: ShownProposal, context: Context): Html {
  const card = (inside: Html): Html => html`<section class="card change-preview">${inside}</section>`;
  const cards = (some: readonly ShownPart[]): Html[] => some.map((part) => card(partPreview(part, labelIn('en'))));
  if (summary === undefined) {
    const rest = parts.slice(UNFOLDED_PARTS);
    return html`${cards(parts.slice(0, UNFOLDED_PARTS))}
      ${rest.length > 0 && html`<details><summary>And ${rest.length} more</summary>${cards(rest)}</details>`}`;
  }
  const isOutline = parts.every(
    ({ changes }) => changes.length === 1 && changes[0]?.path.endsWith('.md') && changes[0].text,
  );
  return card(
    isOutline && parts.length > 1 ? outline(parts) : renderMarkdown(inPlainWords(summary), { from: '', context }),
  );
}

function outline(parts: readonly ShownPart[]): Html {
  const depthOf = ({ changes }: ShownPart): number => changes[0]?.path.split('/').length ?? 0;
  const top = parts.reduce((least, part) => Math.min(least, depthOf(part)), Infinity);
  const lines = parts.map((part) => `${'    '.repeat(depthOf(part) - top)}${part.title}`);
  return html`<h3>${counted(parts.length, 'new topic')}</h3><pre>${lines.join('\n')}</pre>`;
}
