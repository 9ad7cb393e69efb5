import type { Hono } from 'hono';
import { html } from 'hono/html';
import { coverage } from '../../../actions/look/coverage.ts';
import { due, type Today } from '../../../actions/look/due.ts';
import { hasCards, hasNoNodes, nextToLearn, nextWorkDay, shareLine } from '../../../actions/look/queue-words.ts';
import { openQuiz } from '../../../actions/proctor/play.ts';
import { allTooSoon } from '../../../actions/study/too-soon.ts';
import { counted } from '../../../core/counted.ts';
import { beyondShare } from '../../../core/schedule/budget.ts';
import { RUN_FIX } from '../../../core/way-forward.ts';
import { cardsAdvice, cardsLine, cardsWaiting } from '../../../locales/cards.ts';
import type { OpenQuiz } from '../../../quiz/proctor/turn.ts';
import type { Context } from '../../../vault/context.ts';
import { dateWriter } from '../../charts/figure.ts';
import { type Html, page } from '../../layout.ts';
import { nodeHref } from '../../parts.ts';
import type { Site } from '../../site.ts';
import { wayButtons } from '../../ways.ts';
import { dayName, queueLists } from './lists.ts';
import { planParts } from './plan.ts';

const fullDate = dateWriter('en-GB', { dateStyle: 'full' });
const PRACTISE = html`<a class="button" href="/quiz">Practise anyway</a>`;

export function addToday(app: Hono, site: Site): void {
  app.on('GET', ['/', '/today'], (c) => {
    const context = site.context();
    const queue = due(context, {});
    const { exams, load } = planParts(context);
    const body = html`<div class="today">
<h1>Today</h1>
<p class="muted">${queue.title} · <time datetime="${queue.today}">${fullDate(queue.today)}</time></p>
${unappliedNotices(queue)}
${repairNotice(queue, c.req.query('all') === 'repairs')}
${nextStep(queue, openQuiz(context, {}), context)}
${exams}
${unreadableNotice(queue, c.req.query('all') === 'unreadable')}
${queueLists(queue, c.req.query('all'), coverage(context, {}))}
${load}
</div>`;
    return page(c, { title: 'Today', nav: 'today', body });
  });
}

/** The page's one main button. Only one quiz can be open, so an open one comes first. */
function nextStep(queue: Today, quiz: OpenQuiz | null, context: Context): Html {
  const { due, never_tested, frontier, cards, next_style } = queue;
  if (quiz !== null && !quiz.review) {
    const place = `${quiz.title}: ${quiz.answered} of ${quiz.total} answered.`;
    return plan('You have a quiz open', place, button('/quiz', 'Continue the quiz'));
  }
  if (next_style === 'review') {
    const heading = cardsWaiting(cards) ?? '';
    return plan(
      heading,
      cardsAdvice(cards),
      button('/quiz?style=review', cards.done > 0 ? 'Go on reviewing' : 'Start the review'),
    );
  }
  const known = queue.first_known;
  const fresh = nextToLearn(queue);
  const learn = fresh ? button(nodeHref(fresh.id), 'Learn something new') : PRACTISE;
  const start = known ? button(`/quiz?node=${encodeURIComponent(known.id)}`, `Take the test on ${known.title}`) : learn;
  const waiting = [...due, ...never_tested];
  const why = allTooSoon(context, { nodes: waiting.map(({ id }) => id) });
  if (why !== null) {
    const others = waiting.length > 1 ? ' It is too soon for the others as well.' : '';
    const detail = `A test of ${waiting[0]?.title} would not count, because ${why}.${others}`;
    return plan('It is too soon for a drill', [detail, ...beyondShare(queue.budget)].join(' '), start);
  }
  const drill = button('/quiz?style=drill', hasCards(cards) ? 'Start the day' : 'Start the drill');
  const work = hasCards(cards) ? `${budgetLine(queue)} Then ${cardsLine(cards)}` : budgetLine(queue);
  if (due.length > 0) return plan(`${counted(due.length, 'review')} due`, work, drill);
  if (never_tested.length > 0) {
    return plan(`${counted(never_tested.length, 'node')} waiting for a first test`, work, drill);
  }
  const next = nextWorkDay(queue);
  const later = [cardsLine(cards), next && `Your next review is on ${dayName(next, queue.today)}.`].join(' ').trim();
  if (frontier.length > 0) return plan('Nothing is due', `${budgetLine(queue)} ${later}`, start);
  if (!hasNoNodes(queue)) return plan('Nothing is due', later, PRACTISE);
  return html`<div class="empty">
<h2>There are no nodes yet</h2>
<p>Any Markdown note that you save in <code>${queue.home}/</code> becomes one.</p>
<p>Or make your first with <code>lstack new my-topic</code>.</p>
</div>`;
}

function plan(heading: string, detail: string, action: Html): Html {
  return html`<section class="card today-plan"><div><h2>${heading}</h2><p class="muted">${detail}</p></div>${action}</section>`;
}

function button(href: string, label: string): Html {
  return html`<a class="button primary" href="${href}">${label}</a>`;
}

function budgetLine({ budget }: Today): string {
  const lines = [shareLine(budget), ...beyondShare(budget)].filter((line) => line !== null);
  return lines.join(' ') || `Your ${budget.minutes} minutes are free.`;
}

function unappliedNotices({ unapplied, today }: Today): Html[] {
  return unapplied.map(({ quiz, day, nodes }) => {
    const tested = nodes.length > 3 ? counted(nodes.length, 'node') : nodes.join(', ');
    return html`<div class="notice warn today-plan">
<p>Your quiz of ${dayName(day, today)} (${tested}) is not in your notes yet.</p>
<a class="button" href="/quiz?results=${encodeURIComponent(quiz)}">See the result</a>
</div>`;
  });
}

function repairNotice({ repairs }: Today, all: boolean): Html | null {
  if (repairs.length === 0) return null;
  const shown = all ? repairs : repairs.slice(0, 3);
  const rest = repairs.length - shown.length;
  return html`<section class="notice warn" id="repairs">
<h2>${counted(repairs.length, 'thing')} to put right</h2>
<ul>
${shown.map(({ message }) => html`<li>${message}</li>`)}
${rest > 0 && html`<li><a href="/?all=repairs#repairs">and ${rest} more</a></li>`}
</ul>
${wayButtons(repairs.some(({ fixable }) => fixable) ? [RUN_FIX] : [])}
</section>`;
}

function unreadableNotice({ unreadable, path_prefix }: Today, all: boolean): Html | null {
  if (unreadable.length === 0) return null;
  const shown = all ? unreadable : unreadable.slice(0, 3);
  const rest = unreadable.length - shown.length;
  return html`<section class="notice bad" id="unreadable">
<h2>${counted(unreadable.length, 'note')} cannot be read</h2>
<ul>
${shown.map(({ path, line, message }) => html`<li><code>${path_prefix}${path}:${line}</code> ${message}</li>`)}
${rest > 0 && html`<li><a href="/?all=unreadable#unreadable">and ${rest} more</a></li>`}
</ul>
<p>Such a note stays out of the queue until you mend it. <code>lstack lint</code> tells you more.</p>
</section>`;
}
