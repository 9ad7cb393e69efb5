import { unpaused } from '../../../core/model/branch.ts';
import { topicsAmong } from '../../../core/model/heading.ts';
import type { Node } from '../../../core/model/node.ts';
import type { Planned } from '../../../core/model/quiz-event.ts';
import type { Language } from '../../../core/model/settings.ts';
import { shuffled } from '../../../core/random.ts';
import { refusal } from '../../../locales/refusals.ts';
import { UNIT_WORDS } from '../../../locales/unit.ts';
import { speaker } from '../../../locales/wording.ts';
import { nodeIdOf, PREDICTING } from '../../proctor/state.ts';
import { interleave, titlesOf } from '../picking.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request, type Style } from '../style.ts';
import { FORMS, type Form } from './briefs.ts';
import { debriefUnit } from './debrief.ts';
import { memoFor } from './memo.ts';
import { bonusOf, cardsForMisses } from './outcomes.ts';
import { Picker } from './pick.ts';
import { isStarted, latestBranch } from './scope.ts';

/** A formative check of one branch. */
export const unit: Style = {
  name: 'unit',
  takes: ['node', 'count'],
  compose: composeUnit,
  bonus: bonusOf,
  cards: cardsForMisses,
  debrief: debriefUnit,
};

const OFFER =
  'Some topics are still new: list them, and ask whether to take this partial quiz. On a no, run `proctor abandon`.';

function composeUnit({ node, count, fresh }: Request, material: Material): Plan {
  const { tree, totals, settings, random } = material;
  const scope = node ?? latestBranch(tree, settings.language);
  const branch = topicsAmong(tree, node ? tree.branch(scope) : unpaused(tree, tree.branch(scope)));
  const untaught = branch.filter((one) => !isStarted(one));
  if (untaught.length === branch.length) throw refusal(settings.language, (w) => w.allNew(scope.title));
  const picker = new Picker(material, fresh);
  const taught = leastCheckedFirst(picker.weakestFirst(branch.filter(isStarted)), material);
  const askable = taught.filter((one) => picker.supply([one], 1) > 0);
  if (askable.length === 0)
    throw refusal(settings.language, (w) => w.allSeen(scope.title), { ways: ['practise'], node: scope.id });
  const inBranch = new Set(branch);
  const others = picker.weakestFirst(unpaused(tree).filter((one) => isStarted(one) && !inBranch.has(one)));
  const supply = { own: picker.supply(askable, MOST_ITEMS), earlier: picker.supply(others, MOST_ITEMS) };
  const sizes = sizesFor(count, { ...supply, nodes: askable.length }, settings.language);
  const own = picker.own(askable.slice(0, sizes.own), sizes.own);
  const earlier = picker.earlier(others, sizes.earlier, formsLacking(own));
  const picked = [...own, ...earlier];
  const ids = [...new Set(picked.map(nodeIdOf))];
  const groups = ids.map((id) => picked.filter((item) => nodeIdOf(item) === id));

  const say = speaker(UNIT_WORDS, settings.language);
  const declined = totals.preferences.get(PREDICTING) === 'none';
  const lacking = formsLacking(picked);
  const wanted = count ?? FEWEST_ITEMS;
  const canAsk = new Set(askable);
  const exhausted = taught.filter((one) => !canAsk.has(one));
  const notes = [
    untaught.length > 0 && say((w) => w.partial(titlesOf(untaught))),
    exhausted.length > 0 && say((w) => w.nothingUnseen(titlesOf(exhausted))),
    askable.length > sizes.own && say((w) => w.noRoom(titlesOf(askable.slice(sizes.own)))),
    picked.length < wanted && say((w) => w.tooFew(picked.length, wanted)),
    others.length > 0 &&
      earlier.length === supply.earlier &&
      earlier.length < picked.length * LEAST_EARLIER_SHARE &&
      say((w) => w.fewEarlier(earlier.length)),
    lacking.length > 0 && say((w) => w.noForms(lacking.map((form) => w.forms[form]))),
  ].filter((note) => note !== false);
  const asked = ids.flatMap((id) => tree.get(id ?? '') ?? []);
  return {
    title: scope.title,
    scope,
    conduct: { ...PLAIN_CONDUCT, prediction: true, prediction_declined: declined, probe: true, cause: true },
    items: interleave(
      groups.map((group) => shuffled(group, random)),
      random,
    ),
    spares: picker.unseen.rest(),
    fresh,
    notes,
    offer: untaught.length > 0 ? OFFER : undefined,
    details: {
      partial: untaught.length > 0,
      new_nodes: untaught.map(({ id }) => id),
      from_other_branches: earlier.length,
    },
    memo: memoFor(scope, asked, material),
  };
}

function formsLacking(items: readonly Planned[]): Form[] {
  return FORMS.filter((form) => !items.some(({ question, slot }) => (question ?? slot)?.form === form));
}

/** The nodes longest without a unit quiz come first, so that successive quizzes cover a large branch. */
function leastCheckedFirst(nodes: readonly Node[], { totals }: Material): Node[] {
  const checked = ({ id }: Node): number => totals.nodes.get(id)?.latestUnit ?? 0;
  return nodes.toSorted((a, b) => checked(a) - checked(b));
}

const FEWEST_ITEMS = 8;
const MOST_ITEMS = 12;
const USUAL_ITEMS = 10;
const EARLIER_SHARE = 0.3;
/** Below this, the share from other branches is no longer about 30%. */
const LEAST_EARLIER_SHARE = 0.2;

/** How many nodes the branch can ask about, and how many questions it and the other branches can give. */
interface Supply {
  nodes: number;
  own: number;
  earlier: number;
}

/** A branch that is short of questions makes the quiz shorter; it is never padded from other branches. */
export function sizesFor(
  count: number | undefined,
  supply: Supply,
  language: Language,
): { own: number; earlier: number } {
  if (count !== undefined && (count < FEWEST_ITEMS || count > MOST_ITEMS)) {
    throw refusal(language, (w) => w.unitSize(FEWEST_ITEMS, MOST_ITEMS, count), { code: 'usage' });
  }
  const total = count ?? totalFor(supply);
  const share = total * EARLIER_SHARE;
  const earlier = Math.min(
    supply.earlier,
    supply.nodes > total - Math.round(share) ? Math.floor(share) : Math.round(share),
  );
  if (supply.own >= total - earlier) return { own: total - earlier, earlier };
  return {
    own: supply.own,
    earlier: Math.min(earlier, Math.round((supply.own * EARLIER_SHARE) / (1 - EARLIER_SHARE))),
  };
}

function totalFor({ nodes, earlier }: Supply): number {
  const usual = Math.round(USUAL_ITEMS * EARLIER_SHARE);
  const least = earlier > 0 && earlier < usual ? FEWEST_ITEMS : USUAL_ITEMS;
  return Math.min(MOST_ITEMS, Math.max(least, nodes + Math.min(earlier, usual)));
}
