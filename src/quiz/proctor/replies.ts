import { hashText } from '../../core/hash.ts';
import { withContext } from '../../core/model/card.ts';
import { ownIdOf } from '../../core/model/card-id.ts';
import type { QuestionType } from '../../core/model/question.ts';
import type { Conduct, Verdict } from '../../core/model/quiz-event.ts';
import type { Language } from '../../core/model/settings.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';
import { keyOf, keywordsIn } from '../marking/mark.ts';
import { type NearMiss, remarksOn } from '../marking/remarks.ts';
import { withEmbeds } from '../questions/embeds.ts';
import { assetsOf, type Provenance, provenanceOf, type ShownAsset } from '../questions/provenance.ts';
import { styleNamed } from '../styles/styles.ts';
import { freeHint } from './hint.ts';
import { nextStep } from './next-step.ts';
import { marksOf } from './paper.ts';
import { hasReasonToCheck, lacksCause, mayProbe, type Phase } from './phase.ts';
import { type AskableItem, liveItems, nodeOf, type Quiz } from './state.ts';

/** In every reply. */
export interface StepReply {
  quiz: string;
  phase: Phase['name'];
  next_step: string;
  total: number;
  /** Of a paper. `blank` has the numbers of the questions without an answer. */
  paper?: { seconds_left: number | null; begun: boolean; handed_in: boolean; blank: number[] };
}

export interface Overview extends StepReply {
  style: string;
  title: string;
  /** The id of the node or branch, if the quiz has one. */
  scope: string | null;
  /** Whether its answers can change a node. */
  scored: boolean;
  /** Whether it is one round of several, so that another is offered at its end. */
  repeats: boolean;
  language: Language;
  /** How many questions have a verdict, or on a paper an answer. */
  answered: number;
  notes: string[];
  slots: OpenSlot[];
}

export interface OpenSlot {
  slot: number;
  node: string | null;
  brief: string;
  /** The node's text without its Cards and Terms. */
  prose: string;
  sources: string[];
}

/** A question as it may be shown before its answer. */
export interface Asking {
  number: number;
  id: string;
  type: QuestionType;
  /** The question side's, to be shown before the prompt. */
  assets: ShownAsset[];
  prompt: string;
  options: string[];
  /** Both null where the style hides them. */
  node: string | null;
  node_title: string | null;
  /** Says so when the question is AI-generated. */
  label: string | null;
  /** Only where the style shows it unasked. */
  hint: string | null;
  has_hint: boolean;
  confidence: Conduct['confidence'];
  /** What it is worth, on a paper. */
  marks?: number;
}

/** All null or empty until the key may be shown. */
export interface Marking extends Provenance {
  key: string | null;
  verdict: Verdict | null;
  judged_by: 'rule' | 'agent' | 'learner' | null;
  /** How many answers the question has had. */
  attempt: number;
  /** What the learner answered. */
  given: string | null;
  reason: string | null;
  explanation: string | null;
  /** The answer side's. */
  assets: ShownAsset[];
  keywords: { covered: string[]; missing: string[] } | null;
  guidance: string | null;
  node: string | null;
  node_title: string | null;
  /** The id in its node of the card that was asked, for `edit`. Null for any other question. */
  card: string | null;
  can_probe: boolean;
  /** It is a miss that the judge has yet to mark as a gap or a misconception. */
  needs_cause: boolean;
  /** A rule passed a true or false, and the judge may still fail its reason. */
  check_reason: boolean;
  /** How an answer that is not marked correct comes close. `remarks` says it in words. */
  near_miss: NearMiss | null;
  /** Words for the learner: on the answer, then the style's own. */
  remarks: string[];
}

export function stepReplyOf(quiz: Quiz, phase: Phase): StepReply {
  return {
    quiz: quiz.started.quiz,
    phase: phase.name,
    next_step: nextStep(quiz, phase),
    total: liveItems(quiz).length,
    ...(quiz.paper && {
      paper: {
        seconds_left: phase.secondsLeft ?? null,
        begun: quiz.paper.begunAt !== null,
        handed_in: quiz.paper.isHandedIn,
        blank: liveItems(quiz).flatMap(({ attempts }, place) => (attempts[0]?.text ? [] : place + 1)),
      },
    }),
    ...styleNamed(quiz.started.style)?.report?.(quiz),
  };
}

export function overviewOf(quiz: Quiz, phase: Phase): Overview {
  const { style, title, scope, language, notes, details } = quiz.started;
  const answered = liveItems(quiz).filter(({ attempts }) =>
    quiz.paper ? attempts[0]?.text : attempts[0]?.verdict,
  ).length;
  const reply = stepReplyOf(quiz, phase);
  const offer = quiz.current === null && quiz.ended === null ? quiz.started.offer : undefined;
  return {
    ...reply,
    next_step: offer === undefined ? reply.next_step : `${offer} Otherwise: ${reply.next_step}`,
    style,
    title,
    scope,
    scored: quiz.conduct.min_answers !== null,
    repeats: styleNamed(style)?.repeats === true,
    language,
    answered,
    notes,
    ...details,
    slots: slotsOf(quiz, phase),
  };
}

export function slotsOf(quiz: Quiz, phase: Phase): OpenSlot[] {
  return (phase.name === 'slots' ? phase.open : []).map((item) => {
    const node = nodeOf(quiz, item);
    const { prose = '', sources = [] } = node ?? {};
    return { slot: item.item, node: node?.id ?? null, brief: item.slot?.brief ?? '', prose, sources };
  });
}

export function askingOf(quiz: Quiz, item: AskableItem): Asking {
  const { id, type, prompt, options = [], origin, hint = null } = item.question;
  const { hide_node, show_hint, confidence } = quiz.conduct;
  const say = speaker(QUIZ_WORDS, quiz.started.language);
  const node = hide_node ? undefined : nodeOf(quiz, item);
  return {
    number: liveItems(quiz).indexOf(item) + 1,
    // A question's id begins with its node's.
    id: hide_node ? hashText(id) : id,
    type,
    assets: assetsOf(item.question, 'question', quiz.started.language),
    prompt:
      origin === 'term'
        ? say((w) => w.define(prompt))
        : withContext(withEmbeds(prompt, item.question), item.question.context),
    options,
    node: node?.id ?? null,
    node_title: node?.title ?? null,
    label: origin === 'fresh' ? say((w) => w.aiQuestion) : null,
    hint: show_hint ? freeHint(item.question, quiz.started.language) : null,
    has_hint: quiz.paper === null && (show_hint || hint !== null),
    confidence,
    ...(quiz.paper && { marks: marksOf(item.question) }),
  };
}

/** Of the latest answer to the question asked last. This is the only way by which a key leaves the machine. */
export function markingOf(quiz: Quiz): Marking {
  const item = quiz.current?.voided ? null : quiz.current;
  const attempt = item?.attempts.at(-1);
  const open = attempt?.revealed ? item : null;
  const { explanation = null, keywords, guidance = null } = open?.question ?? {};
  const answer = attempt?.verdict;
  const remarks = open && answer && styleNamed(quiz.started.style)?.remark?.(quiz, open, answer);
  const node = open && nodeOf(quiz, open);
  const onAnswer = open && attempt && remarksOn(quiz, open, attempt);
  const onCard = (open && styleNamed(quiz.started.style)?.remarkOnKey?.(quiz, open)) ?? [];
  return {
    key: open && keyOf(open.question),
    verdict: answer?.verdict ?? null,
    judged_by: answer?.by ?? null,
    attempt: item?.attempts.length ?? 0,
    given: attempt?.text ?? null,
    reason: attempt?.reason ?? null,
    explanation: open && explanation && withEmbeds(explanation, open.question),
    assets: assetsOf(open?.question, 'answer', quiz.started.language),
    ...provenanceOf(open?.question, quiz.started.language),
    keywords: keywords && attempt ? keywordsIn(attempt.text, keywords) : null,
    guidance,
    node: node?.id ?? null,
    node_title: node?.title ?? null,
    card: open?.question.origin === 'card' ? ownIdOf(open.question.id) : null,
    can_probe: item !== null && attempt !== undefined && answer === undefined && mayProbe(quiz, item, attempt),
    check_reason: hasReasonToCheck(quiz),
    needs_cause: lacksCause(quiz),
    ...remarks?.details,
    near_miss: onAnswer?.near ?? null,
    remarks: [...(onAnswer?.lines ?? []), ...onCard, ...(remarks?.lines ?? [])],
  };
}
