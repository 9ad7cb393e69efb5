import { unpaused } from '../../../core/branch.ts';
import { topicsAmong } from '../../../core/heading.ts';
import type { Node } from '../../../core/node.ts';
import type { Planned } from '../../../core/quiz-event.ts';
import { shuffled } from '../../../core/random.ts';
import { refusal } from '../../../locales/refusals.ts';
import { UNIT_WORDS } from '../../../locales/unit.ts';
import { speaker } from '../../../locales/wording.ts';
import { interleave, titlesOf } from '../../picking.ts';
import { PREDICTING } from '../../prediction.ts';
import { nodeIdOf } from '../../state.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request } from '../../style.ts';
import { FORMS, type Form } from './briefs.ts';
import { memoFor } from './memo.ts';
import { Picker } from './pick.ts';
import { isStarted, latestBranch } from './scope.ts';
import { FEWEST_ITEMS, LEAST_EARLIER_SHARE, MOST_ITEMS, sizesFor } from './sizes.ts';

const OFFER =
  'Some nodes are still new: list them, and ask whether to take this partial quiz. On a no, run `proctor abandon`.';

export function composeUnit({ node, count, fresh }: Request, material: Material): Plan {
  const { tree, totals, settings, random } = material;
  const scope = node ?? latestBranch(tree, settings.language);
  const branch = topicsAmong(tree, node ? tree.branch(scope) : unpaused(tree, tree.branch(scope)));
  const untaught = branch.filter((one) => !isStarted(one));
  if (untaught.length === branch.length) throw refusal(settings.language, (w) => w.allNew(scope.title));
  const picker = new Picker(material, fresh);
  const taught = leastCheckedFirst(picker.weakestFirst(branch.filter(isStarted)), material);
  const askable = taught.filter((one) => picker.supply([one], 1) > 0);
  if (askable.length === 0) throw refusal(settings.language, (w) => w.allSeen(scope.title));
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
  const spent = taught.filter((one) => !canAsk.has(one));
  const notes = [
    untaught.length > 0 && say((w) => w.partial(titlesOf(untaught))),
    spent.length > 0 && say((w) => w.nothingUnseen(titlesOf(spent))),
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

/** So that a branch too large for one quiz is covered by the next. */
function leastCheckedFirst(nodes: readonly Node[], { totals }: Material): Node[] {
  const checked = ({ id }: Node): number => totals.nodes.get(id)?.latestUnit ?? 0;
  return nodes.toSorted((a, b) => checked(a) - checked(b));
}
