import { html } from 'hono/html';
import { goalPlan } from '../../../actions/plan.ts';
import { stepAdvice } from '../../../core/plan/words.ts';
import type { Context } from '../../../vault/context.ts';
import type { Html } from '../../layout.ts';
import { nodeLink, statusBadge } from '../../parts.ts';

const STEPS_SHOWN = 20;
const OBSTACLES_SHOWN = 5;

/** Left out when the node itself is all there is to do. */
export function pathSection(id: string, context: Context): Html | null {
  const { steps, summary, obstacles, missing, cycles } = goalPlan(context, { node: id, quick: true }).goal;
  if (steps.every((step) => step.id === id) && missing.length + cycles.length === 0) return null;
  const rows = steps
    .slice(0, STEPS_SHOWN)
    .map(
      (step) =>
        html`<li>${nodeLink(step)} ${statusBadge(step.status, step.coverage)} <span class="muted">${stepAdvice(step)}</span></li>`,
    );
  const rest = steps.length - rows.length;
  return html`<section class="plan-path"><h2 id="section-path">The path to it</h2>
<p class="muted">${summary}</p>
<ol>${rows}</ol>
${rest > 0 && html`<p class="muted">And ${rest} more, which <code>lstack plan</code> lists for this node with <code>--all</code>.</p>`}
${obstacles.slice(0, OBSTACLES_SHOWN).map((line) => html`<p class="notice warn">${line}</p>`)}
</section>`;
}
