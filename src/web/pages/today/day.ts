import { html } from 'hono/html';
import type { Today } from '../../../actions/look/due.ts';
import { hasNoNodes } from '../../../actions/look/queue-words.ts';
import { someOf } from '../../../core/counted.ts';
import type { Account, Section } from '../../../core/schedule/account.ts';
import { capitalised, dayHeading, dayRemarks, sectionText, stepText } from '../../../locales/day.ts';
import type { OpenQuiz } from '../../../quiz/proctor/turn.ts';
import { withDays } from '../../dates.ts';
import type { Html } from '../../layout.ts';
import { CHOOSER_HREF } from '../../layout.ts';
import { stepHref } from '../../parts.ts';

const TOPICS_NAMED = 4;

/** The account of the day, with the page's one main button. Only one quiz can be open, so an open one comes first. */
export function dayCard(queue: Today, quiz: OpenQuiz | null): Html {
  const { day } = queue;
  if (quiz !== null && !quiz.gives_way) return openQuizCard(quiz);
  if (hasNoNodes(queue) && day.sections.length === 0) return FIRST_STEPS;
  const remarks = dayRemarks(day);
  return html`<section class="card today-day" id="day">
<div class="today-plan"><h2>${dayHeading(day)}</h2>${mainButton(day)}</div>
${day.sections.length > 0 && html`<ol class="today-sections">${day.sections.map((section) => sectionRow(section, day))}</ol>`}
${remarks.length > 0 && html`<p class="muted today-remarks">${withDays(remarks.join(' '))}</p>`}
</section>`;
}

/** A section that the main button does not start is a link. */
function sectionRow(section: Section, { next }: Account): Html {
  const text = sectionText(section);
  const label = section.step === next ? text : html`<a href="${stepHref(section.step)}">${text}</a>`;
  const topics = section.kind === 'cards' ? [] : section.topics.map(({ title }) => title);
  return html`<li class="today-section"><div>${label}${topics.length > 0 && html`<p class="muted today-topics" dir="auto">${someOf(topics, TOPICS_NAMED)}</p>`}</div><span class="muted today-minutes">${section.minutes} min</span></li>`;
}

function mainButton({ next, extra }: Account): Html {
  if (next) return html`<a class="button primary" href="${stepHref(next)}">${capitalised(stepText(next))}</a>`;
  if (extra) return html`<a class="button" href="${stepHref(extra)}">Do more: ${stepText(extra)}</a>`;
  return html`<a class="button" href="${CHOOSER_HREF}">Practise anyway</a>`;
}

function openQuizCard({ title, answered, total, phase }: OpenQuiz): Html {
  const place = `${title}: ${answered} of ${total} answered.`;
  const [heading, detail, label] =
    phase === 'expired'
      ? [
          'You left a quiz unfinished',
          `${place} It is from an earlier day, so it can only be scored as it stands.`,
          'Score it',
        ]
      : ['You have a quiz open', place, 'Continue the quiz'];
  return html`<section class="card today-plan"><div><h2>${heading}</h2><p class="muted">${detail}</p></div><a class="button primary" href="/quiz">${label}</a></section>`;
}

const FIRST_STEPS = html`<div class="empty">
<h2>Start with one card</h2>
<p>Write your first card, or bring a deck from Anki, Quizlet or a spreadsheet.</p>
<div class="actions"><a class="button primary" href="/add">Add a card</a><a class="button" href="/add/import">Import a file</a>
<a class="button" href="/add/outline">Paste an outline</a></div>
</div>`;
