import type { Hono } from 'hono';
import { html } from 'hono/html';
import { citedSources, source } from '../../actions/look/source.ts';
import type { Context } from '../../vault/context.ts';
import { type Html, page } from '../layout.ts';
import { fileHref } from '../parts.ts';
import type { Site } from '../site.ts';

/** A page of a source that a browser cannot show itself. */
export function addSource(app: Hono, site: Site): void {
  app.get('/source/:path{.+}', async (c) => {
    const found = await source(site.context(), {
      path: c.req.param('path'),
      pages: Math.trunc(Number(c.req.query('page'))) || 1,
    });
    const { path, total_pages } = found;
    const { page: number = 1, text = '', figure = false, garbled = false } = found.pages[0] ?? {};
    const body = html`<h1>${path.slice('sources/'.length)}</h1>
<p class="muted">Page ${number} of ${total_pages}, as text.${figure && ' It has a figure, which only the file itself shows.'}${garbled && ' Some of its text is missing or wrong here, as a font cannot be read.'}</p>
<div class="card source-text" dir="auto">${text}</div>
<nav class="actions" aria-label="Pages">
${number > 1 && html`<a class="button" href="?page=${number - 1}">Previous</a>`}
${number < total_pages && html`<a class="button" href="?page=${number + 1}">Next</a>`}
</nav>`;
    return page(c, { title: path, body });
  });
}

/** For each citation, a link to its page, or null if it names no one file in `sources/`. */
export function citationLinks(context: Context, citations: readonly string[]): (Html | null)[] {
  return citedSources(context, { citations: [...citations] }).map((cited, place) => {
    if (cited === null) return null;
    const file = fileHref(cited.path);
    const href = /\.pdf$/i.test(file)
      ? `${file}#page=${cited.page}`
      : `${file.replace('/file/', '/source/')}?page=${cited.page}`;
    return html`<a href="${href}" target="_blank">${citations[place]?.replace(/^\[\[|\]\]$/g, '').replace('#page=', ' p. ')}</a>`;
  });
}
