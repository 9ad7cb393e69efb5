import { html } from 'hono/html';
import type { Dashboard } from '../../../actions/dashboard.ts';
import type { DashboardWords } from '../../../locales/dashboard.ts';
import type { Html } from '../../layout.ts';
import { renderMarkdown } from '../../markdown/render.ts';
import { obsidianHref } from '../../obsidian.ts';
import { nodeLink, withCode } from '../../parts.ts';
import type { Site } from '../../site.ts';
import { section } from './section.ts';

const SHOWN = 5;
/** Each prompt is rendered as Markdown, so a list of thousands would hold up the page. */
const LISTED = 50;

export function mistakes(
  { open_mistakes }: Dashboard,
  { say }: DashboardWords,
  context: ReturnType<Site['context']>,
): Html {
  const title = say((w) => w.openMistakes);
  const count = open_mistakes.length;
  if (count === 0)
    return section(
      'mistakes',
      title,
      say((w) => w.noMistakes),
    );
  const latestFirst = open_mistakes.toSorted((a, b) => b.last_missed.localeCompare(a.last_missed));
  const items = latestFirst
    .slice(0, LISTED)
    .map(({ prompt, question, about, notebook, misses, last_missed, cause }) => {
      const feedback =
        notebook !== null && html`<a href="${obsidianHref(context.root, notebook)}">${say((w) => w.feedbackLink)}</a>`;
      return html`<li><div>${prompt === '' ? question : renderMarkdown(prompt, { from: about?.path ?? notebook ?? '', context })}</div>
      <small>${about && nodeLink(about)}
        <span>${say((w) => w.missed(misses, last_missed))}${cause && ` (${say((w) => w.causes[cause])})`}</span>
        ${feedback}</small></li>`;
    });
  const rest = html`<details><summary>${say((w) => w.more(count - SHOWN))}</summary>
    <ul class="progress-mistakes">${items.slice(SHOWN)}</ul>
    ${count > LISTED && html`<p class="muted">${withCode(say((w) => w.allIn('`progress/mistakes.md`')))}</p>`}
  </details>`;
  const list = html`<p><a class="button primary" href="/quiz?style=practice&amp;mistakes=1">${say((w) => w.practiseThem)}</a></p>
    <ul class="progress-mistakes">${items.slice(0, SHOWN)}</ul>${count > SHOWN && rest}`;
  return section(
    'mistakes',
    `${title} (${count})`,
    say((w) => w.howToClose),
    list,
  );
}
