import type { Hono } from 'hono';
import { html } from 'hono/html';
import { list } from '../../actions/look/list.ts';
import { titles } from '../../actions/look/vault-facts.ts';
import { statusLabel } from '../../core/model/heading.ts';
import type { Context } from '../../vault/context.ts';
import { type Html, page } from '../layout.ts';
import { leftOutNotice } from '../left-out.ts';
import { renderInline } from '../markdown/render.ts';
import { nodeHref, statusBadge } from '../parts.ts';
import type { Site } from '../site.ts';

type Found = ReturnType<typeof list>['nodes'][number];

const MOST_SHOWN = 100;
const MOST_MARKED_WORDS = 20;
const FOUND_IN = {
  alias: 'Also called ',
  term: 'Defines ',
  text: '',
  card: 'Found in a card or a definition.',
  bank: 'Found in a question of the bank.',
  id: null,
  title: null,
  path: null,
} as const;

export function addSearch(app: Hono, site: Site): void {
  app.get('/search', (c) => {
    const words = (c.req.query('q') ?? '').trim();
    const body = html`<h1>Search</h1>${words === '' ? invitation() : results(words, site.context())}`;
    return page(c, { title: words === '' ? 'Search' : `${words} · Search`, nav: 'search', body });
  });
}

function invitation(): Html {
  return html`<div class="empty"><h2>Type a word or two in the search box</h2>
<p>It looks through the titles, aliases, terms, text, cards and bank questions of all your notes. Put a phrase in quotes.</p></div>`;
}

function results(words: string, context: Context): Html {
  const { nodes } = list(context, { words });
  const leftOut = leftOutNotice(context);
  if (nodes.length === 0) {
    return html`${leftOut}<div class="empty"><h2>No note has “${words}”</h2>
<p>A note must hold every word. Try fewer words, or only the start of one.</p>
<div class="actions"><a class="button" href="/graph">Open the map</a><a class="button" href="/glossary">Open the glossary</a></div></div>`;
  }
  const titleOf = titles(context, {});
  const count = nodes.length === 1 ? '1 note has' : `${nodes.length.toLocaleString('en')} notes have`;
  return html`<p class="muted">${count} “${words}”.${nodes.length > MOST_SHOWN && ` These are the best ${MOST_SHOWN}.`}</p>
${leftOut}<ol class="search-results">${nodes.slice(0, MOST_SHOWN).map((node) => result(node, words, node.parent === null ? '' : `In ${titleOf(node.parent)}`, context))}</ol>`;
}

function result(found: Found, words: string, trail: string, context: Context): Html {
  const { id, title, path, status, heading, assumed, coverage, match } = found;
  const lead = match ? FOUND_IN[match.where] : null;
  const snippet = (match?.snippet ?? '')
    .split(/(\$[^$\s][^$]*(?<!\s)\$)/)
    .map((piece, i) => (i % 2 === 1 ? renderInline(piece, { from: path, context }) : marked(piece, words)));
  return html`<li class="card">
<div><a href="${nodeHref(id)}">${marked(title, words)}</a> ${statusBadge(statusLabel({ status, heading, assumed }), coverage)}</div>
${lead !== null && html`<p dir="auto">${lead}${snippet}</p>`}
${trail !== '' && html`<small class="muted">${trail}</small>`}
</li>`;
}

function marked(text: string, words: string): Html {
  const literals = (words.match(/[^\s"“”]+/g) ?? [])
    .slice(0, MOST_MARKED_WORDS)
    .map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const pieces = text.split(new RegExp(`(?<![a-z])(${literals.join('|')})`, 'i'));
  return html`${pieces.map((piece, i) => (i % 2 === 1 ? html`<mark>${piece}</mark>` : piece))}`;
}
