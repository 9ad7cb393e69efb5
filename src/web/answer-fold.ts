import { html } from 'hono/html';
import type { Day } from '../core/model/day.ts';
import type { Html } from './layout.ts';

/** Stands above the folds, so that the learner knows the cost before they pay it. */
export function costOfLooking(what: 'answers' | 'definitions'): Html {
  return html`<p class="muted">If you unfold or edit a note’s ${what}, a test of it today will not count toward its status.</p>`;
}

/**
 * client/parts/answers.ts fetches the answer when this is unfolded. A refresh reopens folds by their summary's text. The id
 * there keeps it from opening another card's, and the day keeps a page left open overnight from costing a test.
 */
export function answerFold(label: string, node: string, question: string, today: Day): Html {
  return html`<details data-node="${node}" data-question="${question}"><summary><span hidden>${today} ${question}</span>${label}</summary><div aria-live="polite"></div></details>`;
}

/** Unfolded, it takes the place of the text with gaps that follows it. */
export function wholeNoteFold(node: string, today: Day): Html {
  return html`<details class="node-whole" data-node="${node}"><summary><span hidden>${today}</span>Read it with the gaps filled <small class="muted">A test of it today may then not count.</small></summary><div></div></details>`;
}
