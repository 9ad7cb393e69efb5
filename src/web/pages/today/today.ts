import type { Hono } from 'hono';
import { html } from 'hono/html';
import { coverage } from '../../../actions/look/coverage.ts';
import { due, type Today } from '../../../actions/look/due.ts';
import { hasCards, hasNoNodes, nextToLearn, nextWorkDay, shareLine } from '../../../actions/look/queue-words.ts';
import { titles } from '../../../actions/look/vault-facts.ts';
import { changes } from '../../../actions/look/waiting.ts';
import { openQuiz } from '../../../actions/proctor/play.ts';
import { skippedByDrill } from '../../../actions/study/too-soon.ts';
import { counted } from '../../../core/counted.ts';
import { beyondShare } from '../../../core/schedule/budget.ts';
import { cardsAdvice, cardsLine, cardsWaiting } from '../../../locales/cards.ts';
import type { OpenQuiz } from '../../../quiz/proctor/turn.ts';
import { withDays, writeDay } from '../../dates.ts';
import { type Html, page } from '../../layout.ts';
import { nodeHref } from '../../parts.ts';
import type { Site } from '../../site.ts';
import { queueLists } from './lists.ts';
import { latestWrite, pendingNotices, repairNotice, undoneNotice, unreadableNotice } from './notices.ts';
import { planParts } from './plan.ts';

const PRACTISE = html`<a class="button" href="/quiz">Practise anyway</a>`;

export function addToday(app: Hono, site: Site): void {
  app.get('/', (c) => {
    const context = site.context();
    const queue = due(context, {});
    const { exams, load } = planParts(context);
    const { pending, latest } = changes(context, {});
    const skipped = skippedByDrill(context, { nodes: [...queue.due, ...queue.never_tested].map(({ id }) => id) });
    const titleOf = titles(context, {});
    const body = html`${undoneNotice(site.undone.get(c.req.query('undone') ?? ''))}<div class="today">
<h1>Today</h1>
<p class="muted">${queue.title} · <time datetime="${queue.today}">${writeDay(queue.today)}</time></p>
${pendingNotices(queue, pending, titleOf)}
${repairNotice(queue, c.req.query('all') === 'repairs')}
${nextStep(queue, openQuiz(context, {}), skipped)}
${exams}
${unreadableNotice(queue, c.req.query('all') === 'unreadable')}
${queueLists(queue, c.req.query('all'), { coverageOf: coverage(context, {}), titleOf, skipped })}
${load}
${latestWrite(latest)}
</div>`;
    return page(c, { title: 'Today', nav: 'today', body });
  });
}

/** The page's one main button. Only one quiz can be open, so an open one comes first. */
function nextStep(queue: Today, quiz: OpenQuiz | null, skipped: ReadonlyMap<string, string>): Html {
  const { due, never_tested, frontier, cards, next_style } = queue;
  if (quiz !== null && !quiz.gives_way) {
    const place = `${quiz.title}: ${quiz.answered} of ${quiz.total} answered.`;
    if (quiz.phase === 'expired') {
      const detail = `${place} It is from an earlier day, so it can only be scored as it stands.`;
      return plan('You left a quiz unfinished', detail, button('/quiz', 'Score it'));
    }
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
  const [first] = waiting;
  if (first && waiting.every(({ id }) => skipped.has(id))) {
    const others = waiting.length > 1 ? ' The others must wait too.' : '';
    const detail = `A drill would skip ${first.title}, because ${skipped.get(first.id)}.${others}`;
    return plan('Nothing can be tested today', [detail, ...beyondShare(queue.budget)].join(' '), start);
  }
  const drill = button('/quiz?style=drill', hasCards(cards) ? 'Start the day' : 'Start the drill');
  const tests = waiting.filter(({ id }) => !skipped.has(id)).length;
  const budget = { ...queue.budget, reviews: Math.min(queue.budget.reviews, tests) };
  const work = hasCards(cards) ? `${budgetLine(budget)} Then ${cardsLine(cards)}` : budgetLine(budget);
  const reviews = due.filter(({ id }) => !skipped.has(id)).length;
  if (reviews > 0) return plan(`${counted(reviews, 'review')} due`, work, drill);
  if (tests > 0) return plan(`${counted(tests, 'node')} waiting for a first test`, work, drill);
  const next = nextWorkDay(queue);
  const later = [cardsLine(cards), next && `Your next review is on ${writeDay(next)}.`].join(' ').trim();
  if (frontier.length > 0) return plan('Nothing is due', `${budgetLine(queue.budget)} ${later}`, start);
  if (!hasNoNodes(queue)) return plan('Nothing is due', later, PRACTISE);
  return html`<div class="empty">
<h2>Start with one card</h2>
<p>Write your first card, or bring a deck from Anki, Quizlet or a spreadsheet.</p>
<div class="actions"><a class="button primary" href="/add">Add a card</a><a class="button" href="/add/import">Import a file</a>
<a class="button" href="/add/outline">Paste an outline</a></div>
</div>`;
}

function plan(heading: string, detail: string, action: Html): Html {
  return html`<section class="card today-plan"><div><h2>${heading}</h2><p class="muted">${withDays(detail)}</p></div>${action}</section>`;
}

function button(href: string, label: string): Html {
  return html`<a class="button primary" href="${href}">${label}</a>`;
}

function budgetLine(budget: Today['budget']): string {
  const lines = [shareLine(budget), ...beyondShare(budget)].filter((line) => line !== null);
  return lines.join(' ') || `Your ${budget.minutes} minutes are free.`;
}
