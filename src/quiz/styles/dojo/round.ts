import { LstackError } from '../../../core/errors.ts';
import { BELTS, type Belt } from '../../../core/model/belt.ts';
import type { Node } from '../../../core/model/node.ts';
import type { Question } from '../../../core/model/question.ts';
import type { Planned } from '../../../core/model/quiz-event.ts';
import type { DOJO_WORDS } from '../../../locales/dojo.ts';
import { refusal } from '../../../locales/refusals.ts';
import { CORRECT_TO_MASTER } from '../../../progress/achievements.ts';
import type { CardState } from '../../../progress/card-record.ts';
import { wasAnswered } from '../../../progress/card-record.ts';
import { openMistakes } from '../../../progress/mistakes.ts';
import { nodesAskedFor } from '../picking.ts';
import type { Material, Request } from '../style.ts';

export type Message = (words: typeof DOJO_WORDS.en) => string;

interface Wanted {
  request: Request;
  belt: Belt;
  format: Format;
}

interface Round {
  mode: 'spaced_repetition' | 'static' | 'dynamic';
  item: Planned;
  /** All on the item's node. */
  spares: Question[];
  why: Message;
}

/** The started nodes of the scope, best first. Null stands for the bank's items that belong to no node. */
type Topics = readonly (Node | null)[];

export function chooseRound(wanted: Wanted, material: Material): Round {
  if (wanted.request.code) return codeRound(wanted, material);
  const topics = topicsOf(wanted.request, material);
  return (
    reviewRound(topics, wanted, material) ??
    unseenRound(topics, wanted, material) ??
    (wanted.request.fresh ? writtenRound(topics[0] ?? null, wanted, material) : repeatedRound(topics, wanted, material))
  );
}

/** Latest studied first, then least quizzed. */
function topicsOf({ node, alone }: Request, { tree, totals, settings }: Material): Topics {
  const started = nodesAskedFor({ node, alone }, tree)
    .filter(({ fields }) => fields.status !== 'new')
    .map((one) => ({ one, day: one.fields.last_studied ?? '', times: totals.nodes.get(one.id)?.answers ?? 0 }))
    .sort((a, b) => Number(a.day < b.day) - Number(a.day > b.day) || a.times - b.times)
    .map(({ one }) => one);
  if (node === undefined) return [...started, null];
  if (started.length === 0)
    throw refusal(settings.language, (w) => w.nothingStudied(node.title), { ways: ['due', 'flash'], node: node.id });
  return started;
}

function reviewRound(topics: Topics, wanted: Wanted, material: Material): Round | null {
  const { totals, today, stock } = material;
  const byId = new Map(topics.map((topic) => [topic?.id ?? null, topic]));
  const inBank = new Set(stock.bank.map(({ id }) => id));
  for (const { question: id, node, prompt, last_missed } of openMistakes(totals)) {
    const topic = byId.get(node);
    if (topic === undefined || last_missed >= today) continue;
    const question = questionsOn(topic, material).find((one) => one.id === id);
    const round: Omit<Round, 'item'> = { mode: 'spaced_repetition', spares: [], why: (w) => w.review(last_missed) };
    if (wanted.request.fresh && !inBank.has(id)) {
      const brief = `A second chance. ${formFor(wanted)} ${node === null ? `${conceptRequest(material)} ` : ''}Ask again, in other words, what they missed in: ${question?.prompt ?? prompt}`;
      return { ...round, item: { slot: { node, brief }, parallel: id } };
    }
    if (question !== undefined && !wanted.request.code) return { ...round, item: { question } };
  }
  return null;
}

function unseenRound(topics: Topics, wanted: Wanted, material: Material): Round | null {
  const { stock, totals, today } = material;
  // A question whose key was shown today without a verdict still counts as unseen, but is too easy to ask now.
  const wasRevealedToday = ({ id }: Question): boolean => totals.unanswered.get(id)?.includes(today) ?? false;
  let best: { topic: Node | null; unseen: Question[]; fit: number } | null = null;
  const fitOf = (one: Question): number => (formatOf(one) === wanted.format ? 2 : one.origin === 'term' ? 0 : 1);
  for (const topic of topics) {
    const unseen = questionsOn(topic, material).filter(
      (one) => isWithin(wanted.belt, one) && stock.readiness(one) === 'unseen' && !wasRevealedToday(one),
    );
    const fit = unseen.reduce((most, one) => Math.max(most, fitOf(one)), -1);
    if (fit > (best?.fit ?? -1)) best = { topic, unseen, fit };
    if (fit === 2) break;
  }
  if (best === null) return null;
  const [question, ...spares] = stock.ranked(best.unseen).sort((a, b) => fitOf(b) - fitOf(a));
  const title = best.topic?.title;
  return { mode: 'static', item: { question }, spares, why: (w) => w.unseen(title ?? w.bank) };
}

/** A round on the code that the learner has just written. No stored question is about that, so it is always a slot. */
function codeRound(wanted: Wanted, material: Material): Round {
  const { node, fresh } = wanted.request;
  if (!fresh) throw new LstackError('usage', '--code needs an agent to write the question. Leave out --no-fresh.');
  const brief = `One question on the code that the learner has just written or changed, for the ${wanted.belt} belt. ${formFor(wanted)} Ask why it works or what would happen if, never about syntax, and only about what they have seen in this project. ${conceptRequest(material)}`;
  const round: Round = {
    mode: 'dynamic',
    item: { slot: { node: node?.id ?? null, brief } },
    spares: [],
    why: (w) => w.onCode,
  };
  return (node === undefined && reviewRound([null], wanted, material)) || round;
}

/** How many concepts a slot's brief names. They are the latest. */
const CONCEPTS_NAMED = 20;

function conceptRequest({ totals, tree }: Material): string {
  const met = [...totals.achievements.correct_by_node].filter(([id]) => !tree.get(id));
  const listed = (lead: string, isMastered: boolean): string => {
    const names = met.filter(([, times]) => times >= CORRECT_TO_MASTER === isMastered).map(([id]) => id);
    return names.length === 0 ? '' : ` ${lead} ${names.slice(-CONCEPTS_NAMED).join(', ')}.`;
  };
  const known = listed('Where one fits, use one of:', false) + listed('They have mastered:', true);
  return `Give it a \`concept\`: the general idea that it tests, in a word or two.${known}`;
}

function writtenRound(topic: Node | null, wanted: Wanted, material: Material): Round {
  const subject = topic === null ? 'what the learner is working on, or has just discussed' : `"${topic.title}"`;
  const brief = `One question on ${subject}, for the ${wanted.belt} belt. ${formFor(wanted)} It may use their own code.${topic ? '' : ` ${conceptRequest(material)}`}`;
  return {
    mode: 'dynamic',
    item: { slot: { node: topic?.id ?? null, brief } },
    spares: [],
    why: (w) => (topic === null ? w.writtenOnWork : w.written(topic.title)),
  };
}

/** With no agent to write one, the question that has waited longest. */
function repeatedRound(topics: Topics, wanted: Wanted, material: Material): Round {
  const stored = topics.flatMap((topic) => questionsOn(topic, material));
  const placeOf = ({ id }: Question): number => answeredAt(material.totals.cards.get(id));
  const [question] = stored.filter((one) => isWithin(wanted.belt, one)).sort((a, b) => placeOf(a) - placeOf(b));
  if (question !== undefined) return { mode: 'static', item: { question }, spares: [], why: (w) => w.repeated };
  throw refusal(
    material.settings.language,
    (w) => {
      if (stored.length > 0) return w.aboveLevel;
      return topics.some(Boolean) ? w.nothingToAsk(w.studiedNodes) : w.nothingStudied(w.thisVault);
    },
    { ways: ['due'] },
  );
}

function questionsOn(topic: Node | null, { stock }: Material): Question[] {
  return topic === null ? stock.withoutNode() : [...stock.stored(topic), ...stock.terms(topic)];
}

function isWithin(belt: Belt, question: Question): boolean {
  return BELTS.indexOf(question.belt ?? 'white') <= BELTS.indexOf(belt);
}

function formFor({ format }: Wanted): string {
  return `Form: ${FORMS[format]}. Add a one-line hint that gives nothing away.`;
}

export const FORMATS = ['multiple_choice', 'free_response', 'code_prediction'] as const;
type Format = (typeof FORMATS)[number];

/** What a slot's brief asks for. */
const FORMS: Record<Format, string> = {
  multiple_choice: 'type choice, with four believable options',
  free_response: 'type subjective, answered in a sentence or two of their own',
  code_prediction: 'type code_prediction, showing 3 to 8 lines of code and asking what they do',
};

export function isBeginner(belt: Belt): boolean {
  return belt === 'white' || belt === 'yellow';
}

/** `round` counts the learner's dojo questions from 1. */
export function formatDue(belt: Belt, round: number): Format {
  if (isBeginner(belt)) return 'multiple_choice';
  if (round % 5 === 0) return 'code_prediction';
  return round % 3 === 0 ? 'free_response' : 'multiple_choice';
}

export function formatOf({ type }: Question): Format | 'true_false' {
  if (type === 'choice') return 'multiple_choice';
  return type === 'code_prediction' || type === 'true_false' ? type : 'free_response';
}

/** A question that was never answered sorts last, and one that was answered only in another tool first. */
function answeredAt(record: CardState | undefined): number {
  return record && wasAnswered(record) ? record.answeredAt : Number.MAX_SAFE_INTEGER;
}
