import { LstackError } from '../../core/errors.ts';
import { daysBetween } from '../../core/model/day.ts';
import { isAssumed, type Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import type { EventOf, QuizNode } from '../../core/model/quiz-event.ts';
import { tooSoonOf } from '../../core/schedule/scoring.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';
import { keysShown } from '../../progress/keys-shown.ts';
import { flowFor } from '../flows/flows.ts';
import { answersOf, isTyped } from '../marking/other-cards.ts';
import type { Flow } from '../proctor/flow.ts';
import { keysSeen, nodeIdOf } from '../proctor/state.ts';
import type { ReadEmbed } from '../questions/embeds.ts';
import { briefFor } from './picking.ts';
import { preparer } from './prepare.ts';
import { hasWords, slotMaterial, withWritableSlots } from './slot-material.ts';
import type { Material, Plan, Request, Style } from './style.ts';
import { withWarmUps } from './warm-up.ts';

const SPARES_PER_NODE = 2;

/** The first events of a quiz: the style's plan with all that later steps will need, then the preferences that it sets. */
export function compose(
  style: Style,
  request: Request,
  material: Material,
  { quiz, seed, readEmbed }: { quiz: string; seed: number; readEmbed: ReadEmbed },
): [EventOf<'started'>, ...EventOf<'preference'>[]] {
  refuseUnknownOptions(style, request);
  const own = withWritableSlots(style.compose(request, material), material);
  const plan = style.warmsUp && !own.conduct.practice ? withWarmUps(own, material) : own;
  const { tree, settings } = material;
  const inQuiz = new Set(plan.items.flatMap((item) => nodeIdOf(item) ?? []));
  for (const { id } of plan.unasked ?? []) inQuiz.add(id);
  const flow = flowFor({ style: style.name, conduct: plan.conduct });
  const nodes = tree.nodes.filter(({ id }) => inQuiz.has(id)).map((node) => snapshot(node, flow, plan, material));
  const prepare = preparer(material, readEmbed);
  const started: EventOf<'started'> = {
    type: 'started',
    quiz,
    style: style.name,
    seed,
    conduct: plan.conduct,
    language: settings.language,
    day_starts_at: settings.day_starts_at,
    ...settings.layout.recordedInQuiz,
    pass_threshold: settings.scheduling.pass_threshold,
    scope: plan.scope?.id ?? null,
    title: plan.title,
    nodes: flow.testsTopics ? withAnswers(nodes, plan, material) : nodes,
    items: plan.items.map((item) => ({ ...item, ...(item.question && prepare(item.question)) })),
    spares: sparesOf(plan).map((spare) => prepare(spare).question),
    seen: takesFresh(plan) ? seenOn(inQuiz, material) : [],
    notes: [...plan.notes, ...tooSoonNotes(plan, nodes, material)],
    offer: plan.offer,
    warm_ups: plan.warmUps,
    options: style.repeats ? { ...request, node: undefined } : undefined,
    details: plan.details ?? {},
    memo: plan.memo ?? {},
  };
  const remembered = Object.entries(plan.remember ?? {});
  return [started, ...remembered.map(([name, value]) => ({ type: 'preference', name, value }) as const)];
}

function withAnswers(nodes: readonly QuizNode[], { items }: Plan, material: Material): QuizNode[] {
  const typed = new Set(items.flatMap(({ question }) => (question && isTyped(question) ? [question.node] : [])));
  return nodes.map((one) => {
    const node = typed.has(one.id) ? material.tree.get(one.id) : undefined;
    return { ...one, answers: node && answersOf(questionsOf(node, material), typed.size) };
  });
}

function questionsOf(node: Node, { stock }: Material): Question[] {
  return [...stock.stored(node), ...stock.terms(node)];
}

function refuseUnknownOptions(style: Style, request: Request): void {
  const heeded = new Set<string>(['fresh', 'images', ...style.takes]);
  const [name] =
    Object.entries(request).find(([key, value]) => !heeded.has(key) && value !== undefined && value !== false) ?? [];
  if (name === undefined) return;
  const flag = name === 'node' ? 'node' : `--${name.replaceAll('_', '-')}`;
  throw new LstackError('usage', `A ${style.name} quiz takes no ${flag}. Leave it out, or choose another --style.`);
}

function takesFresh(plan: Pick<Plan, 'fresh' | 'items'>): boolean {
  return plan.fresh || plan.items.some(({ slot }) => slot !== undefined);
}

/** What later steps need to know of a node, so that they need not read the vault. */
export function snapshot(
  node: Node,
  { testsTopics }: Flow,
  plan: Pick<Plan, 'fresh' | 'items'>,
  material: Material,
): QuizNode {
  const { totals, stock, settings, today } = material;
  const { status, last_studied, last_tested, sources } = node.fields;
  // These two decide whether a test counts. A review has none, and may touch hundreds of nodes.
  const shown = testsTopics ? keysShown(totals, node.id, today) : [];
  const stored = testsTopics ? stock.testable(node) : 0;
  const prose = takesFresh(plan) ? slotMaterial(node, plan, material) : undefined;
  return {
    id: node.id,
    title: node.title,
    path: node.path,
    status,
    ...(isAssumed(node.fields) && { assumed: true }),
    last_studied,
    last_tested,
    keys_shown: shown.filter((day) => daysBetween(day, today) < settings.scheduling.delayed_min_days),
    stored,
    spare_brief: plan.fresh && (stored === 0 || hasWords(prose ?? '')) ? briefFor(node) : null,
    prose,
    sources: [...sources],
  };
}

function sparesOf({ items, spares }: Plan): Question[] {
  const planned = new Set(items.map(({ question }) => question?.id));
  const kept = new Map<string | null, number>(items.map((item) => [nodeIdOf(item), 0]));
  return spares.filter(({ id, node }) => {
    const count = kept.get(node) ?? SPARES_PER_NODE;
    if (planned.has(id) || count >= SPARES_PER_NODE) return false;
    kept.set(node, count + 1);
    return true;
  });
}

function seenOn(nodeIds: ReadonlySet<string>, { totals }: Material): string[] {
  return [...new Set([...nodeIds, null].flatMap((id) => [...(totals.nodes.get(id)?.fingerprints ?? [])]))];
}

/** Warns of tests that will not count, before the learner has answered ten questions for nothing. */
function tooSoonNotes({ conduct, warmUps }: Plan, nodes: readonly QuizNode[], { settings, today }: Material): string[] {
  if (conduct.min_answers === null || conduct.hide_node) return [];
  const say = speaker(QUIZ_WORDS, settings.language);
  return nodes.flatMap((node) => {
    const why = tooSoonOf(node, today, settings.scheduling, keysSeen(node));
    const isWarmUp = warmUps?.some((warmUp) => warmUp.node === node.id);
    return why === null || isWarmUp ? [] : [say((w) => w.willNotCount(node.title, why))];
  });
}
