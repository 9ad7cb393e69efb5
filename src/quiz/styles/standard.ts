import type { Node } from '../../core/node.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { refusal } from '../../locales/refusals.ts';
import { speaker } from '../../locales/wording.ts';
import { deal, fill, interleave, nodesAskedFor, QUESTIONS_PER_NODE, titlesOf } from '../picking.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request, type Style } from '../style.ts';

const MOST_NODES = 5;
const FEWEST_QUESTIONS = 5;
const MOST_QUESTIONS = 10;
const MIN_ANSWERS = 2;
const FRESH_SHARE = 0.4;

/** A test of one node or branch. */
export const standard: Style = { name: 'standard', takes: ['node', 'alone', 'count'], compose };

function compose({ node, alone, count, fresh }: Request, { tree, stock, settings, random }: Material): Plan {
  if (node === undefined) throw refusal(settings.language, (w) => w.nameNode, 'usage');
  const say = speaker(QUIZ_WORDS, settings.language);
  const branch = nodesAskedFor({ node, alone }, tree).toSorted(soonestFirst);
  const room = Math.max(1, Math.min(MOST_NODES, Math.floor((count ?? MOST_QUESTIONS) / MIN_ANSWERS)));
  const chosen: Node[] = [];
  const empty: Node[] = [];
  for (const candidate of branch) {
    if (chosen.length === room) break;
    (fresh || stock.best(candidate).length > 0 ? chosen : empty).push(candidate);
  }
  if (chosen.length === 0) throw refusal(settings.language, (w) => w.nothingToAsk(node.path));

  const wanted = count ?? Math.min(MOST_QUESTIONS, Math.max(FEWEST_QUESTIONS, QUESTIONS_PER_NODE * chosen.length));
  const best = chosen.map((one) => stock.best(one));
  const shares = deal(
    wanted,
    best.map(({ length }) => (fresh ? wanted : length)),
  );
  const groups = chosen.map((one, place) => {
    const share = shares[place] ?? 0;
    return fill(one, best[place] ?? [], share, fresh ? Math.max(1, Math.floor(share * FRESH_SHARE)) : 0);
  });
  const items = interleave(groups, random);

  const notes: string[] = [];
  if (chosen.length + empty.length < branch.length) notes.push(say((w) => w.notAllNodes(chosen.length, branch.length)));
  if (empty.length > 0) notes.push(say((w) => w.noQuestions(titlesOf(empty))));
  if (items.length < (count ?? FEWEST_QUESTIONS))
    notes.push(say((w) => w.tooFew(items.length, count ?? FEWEST_QUESTIONS)));
  const conduct = { ...PLAIN_CONDUCT, confidence: 'scale', min_answers: MIN_ANSWERS } as const;
  return { title: node.title, scope: node, conduct, items, spares: best.flat(), fresh, notes };
}

/** By `next_review`; then started nodes that have none; `new` ones last. */
function soonestFirst({ fields: a }: Node, { fields: b }: Node): number {
  const [first, second] = [a.next_review ?? 'none', b.next_review ?? 'none'];
  return Number(a.status === 'new') - Number(b.status === 'new') || Number(first > second) - Number(first < second);
}
