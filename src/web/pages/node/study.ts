import { html } from 'hono/html';
import type { LookedUp } from '../../../actions/look/look-up.ts';
import { whenText } from '../../../actions/look/queue-words.ts';
import type { Html } from '../../layout.ts';

export function isToLearn({ fields, heading, in_quiz }: LookedUp): boolean {
  return fields.status === 'new' && !heading && !in_quiz;
}

/** Follows the material of a new node. Its sentence says what the button writes, as a preview would. */
export function studySection(node: LookedUp): Html | null {
  if (!isToLearn(node)) return null;
  const { id, today, test_after_study } = node;
  return html`<section class="card node-status" id="study">
<div><strong>Have you read it?</strong>
<p class="muted">This notes in its file that you studied it today, and makes it learning. A test counts from ${whenText(test_after_study, today)}.</p>
<p role="alert"></p></div>
<div class="actions"><button type="button" class="button primary" data-study="${id}">I have studied it</button></div>
</section>`;
}
