import { html } from 'hono/html';
import type { Dashboard } from '../../../actions/look/progress.ts';
import { scoreOf, share } from '../../../actions/look/progress.ts';
import { STATUSES } from '../../../core/model/node.ts';
import type { DashboardWords } from '../../../locales/dashboard.ts';
import { figure, legend } from '../../charts/figure.ts';
import { shareAxis, shareBar } from '../../charts/share-bars.ts';
import type { Html } from '../../layout.ts';
import { nodeLink, withCode } from '../../parts.ts';
import { section } from './section.ts';

type Branch = Dashboard['syllabus'][number];

/** The table has them all. */
const BRANCHES_DRAWN = 24;
const DEEPEST_INDENT = 3;
const BEST_FIRST = STATUSES.toReversed();

export function mastery({ status_counts, syllabus, reviews }: Dashboard, words: DashboardWords): Html {
  const { say } = words;
  const title = say((w) => w.mastery);
  if (nodesIn(status_counts) === 0 && reviews.answers > 0) return html``;
  if (nodesIn(status_counts) === 0) return section('mastery', title, withCode(say((w) => w.noNodes)));
  const all = say((w) => w.allNodes);
  const unitQuiz = ({ unit_quiz: quiz }: Branch): string =>
    quiz ? `${scoreOf(share(quiz), quiz.complete, say)} · ${quiz.day}` : '';
  const drawn = uppermost(syllabus);
  const rows = drawn.map((branch) => {
    const quiz = branch.unit_quiz && html`<small>${say((w) => w.unitQuiz)}: ${unitQuiz(branch)}</small>`;
    const name = html`<div class="progress-depth-${Math.min(branch.depth, DEEPEST_INDENT)}">${nodeLink(branch)}${quiz}</div>`;
    return row(name, branch.counts, words);
  });
  const chart = html`<ul class="progress-rows">
      ${row(html`<strong>${all}</strong>`, status_counts, words)}${rows}
      <li aria-hidden="true"><div></div>${shareAxis(say((w) => w.shareOfNodes))}</li>
    </ul>
    ${legend(BEST_FIRST.map((status) => ({ mark: `share-${status}`, label: say((w) => w.statuses[status]) })))}`;
  const cells = (counts: Branch['counts']): number[] => BEST_FIRST.map((status) => counts[status]);
  const numbers = {
    summary: say((w) => w.asTable),
    head: [say((w) => w.branch), ...BEST_FIRST.map((status) => say((w) => w.statuses[status])), say((w) => w.unitQuiz)],
    rows: [
      [all, ...cells(status_counts), ''],
      ...syllabus.map((branch) => [nodeLink(branch), ...cells(branch.counts), unitQuiz(branch)]),
    ],
  };
  const lead = drawn.length < syllabus.length ? say((w) => w.someBranches(drawn.length, syllabus.length)) : '';
  return section('mastery', title, lead, figure(chart, numbers));
}

function row(name: Html, counts: Branch['counts'], { brief }: DashboardWords): Html {
  const parts = BEST_FIRST.filter((status) => counts[status] > 0).map((status) => ({
    mark: `share-${status}`,
    label: `${counts[status]}\u00a0${brief.statuses[status].toLowerCase()}`,
    share: counts[status] / nodesIn(counts),
  }));
  return html`<li>${name}<div>${shareBar(parts)}<small aria-hidden="true">${parts.map(({ label }) => label).join(' · ')}</small></div></li>`;
}

/** As many whole levels of the tree as fit. */
function uppermost(branches: readonly Branch[]): readonly Branch[] {
  const firstLeftOut = branches.map(({ depth }) => depth).sort((a, b) => a - b)[BRANCHES_DRAWN] ?? Infinity;
  return branches.filter(({ depth }) => depth < Math.max(1, firstLeftOut)).slice(0, BRANCHES_DRAWN);
}

function nodesIn(counts: Branch['counts']): number {
  return STATUSES.reduce((sum, status) => sum + counts[status], 0);
}
