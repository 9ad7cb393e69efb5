import { hashText } from '../../core/hash.ts';
import { withContext } from '../../core/model/card.ts';
import { isKeptId, ownIdOf } from '../../core/model/card-id.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';
import { keyOf, keywordsIn } from '../marking/mark.ts';
import { remarksOn } from '../marking/remarks.ts';
import { withEmbeds } from '../questions/embeds.ts';
import { assetsOf, provenanceOf } from '../questions/provenance.ts';
import { styleNamed } from '../styles/styles.ts';
import type { Quiz } from './flow.ts';
import { freeHint } from './hint.ts';
import { nextStep } from './next-step.ts';
import { hasReasonToCheck, lacksCause, mayProbe, type Phase, slotsToFill } from './phase.ts';
import type { Asking, Marking, OpenSlot, Overview, Slots, StepReply } from './replies.ts';
import { type AskableItem, hasQuestion, isWarmUp, liveItems, nodeOf } from './state.ts';

export function stepReplyOf(quiz: Quiz, phase: Phase): StepReply {
  return {
    quiz: quiz.started.quiz,
    phase: phase.name,
    next_step: nextStep(quiz, phase),
    total: liveItems(quiz).length,
    ...quiz.flow.replyKeys?.(quiz, phase),
    ...styleNamed(quiz.started.style)?.report?.(quiz),
  };
}

export function overviewOf(quiz: Quiz, phase: Phase): Overview {
  const { style, title, scope, language, notes, details } = quiz.started;
  const answered = liveItems(quiz).filter(quiz.flow.isAnswered).length;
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
    warm_ups: quiz.started.warm_ups,
    ...details,
    ...slotsOf(quiz, phase),
  };
}

export function slotsOf(quiz: Quiz, phase: Phase): Slots {
  const slots = slotsToFill(quiz, phase).map((item): OpenSlot => {
    const node = nodeOf(quiz, item);
    const { prose = '', sources = [] } = node ?? {};
    return { slot: item.item, node: node?.id ?? null, brief: item.slot?.brief ?? '', prose, sources };
  });
  const others = slots.length === 0 ? [] : quiz.items.filter(hasQuestion);
  return { slots, other_prompts: others.map(({ question }) => withContext(question.prompt, question.context)) };
}

export function askingOf(quiz: Quiz, item: AskableItem): Asking {
  const { id, type, prompt, options = [], origin, hint = null } = item.question;
  const { hide_node, show_hint, confidence } = quiz.conduct;
  const say = speaker(QUIZ_WORDS, quiz.started.language);
  const warm_up = isWarmUp(quiz, item);
  const node = hide_node && !warm_up ? undefined : nodeOf(quiz, item);
  const labels = [warm_up && say((w) => w.warmUp), (origin === 'fresh' || isKeptId(id)) && say((w) => w.aiQuestion)];
  return {
    number: liveItems(quiz).indexOf(item) + 1,
    // A question's id begins with its node's id, and so would give the node away.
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
    label: labels.filter(Boolean).join(' · ') || null,
    ...(warm_up && { warm_up }),
    hint: show_hint ? freeHint(item.question, quiz.started.language) : null,
    has_hint: show_hint || hint !== null,
    confidence,
    ...quiz.flow.questionKeys?.(item),
  };
}

/**
 * The marking of the latest answer. Replies get a question's key only from here, and only once the attempt is revealed.
 */
export function markingOf(quiz: Quiz): Marking {
  const item = quiz.current?.voided ? null : quiz.current;
  const attempt = item?.attempts.at(-1);
  const revealed = attempt?.revealed ? item : null;
  const { explanation = null, keywords, guidance = null } = revealed?.question ?? {};
  const answer = attempt?.verdict;
  const ofStyle = revealed && answer && styleNamed(quiz.started.style)?.remark?.(quiz, revealed, answer);
  const node = revealed && nodeOf(quiz, revealed);
  const onAnswer = revealed && attempt && remarksOn(quiz, revealed, attempt);
  const onCard = (revealed && styleNamed(quiz.started.style)?.remarkOnKey?.(quiz, revealed)) ?? [];
  return {
    key: revealed && keyOf(revealed.question),
    verdict: answer?.verdict ?? null,
    judged_by: answer?.by ?? null,
    attempt: item?.attempts.length ?? 0,
    given: attempt?.text ?? null,
    reason: attempt?.reason ?? null,
    explanation: revealed && explanation && withEmbeds(explanation, revealed.question),
    assets: assetsOf(revealed?.question, 'answer', quiz.started.language),
    ...provenanceOf(revealed?.question, quiz.started.language),
    keywords: keywords && attempt ? keywordsIn(attempt.text, keywords) : null,
    guidance,
    node: node?.id ?? null,
    node_title: node?.title ?? null,
    card: revealed?.question.origin === 'card' ? ownIdOf(revealed.question.id) : null,
    can_probe: item !== null && attempt !== undefined && answer === undefined && mayProbe(quiz, item, attempt),
    check_reason: hasReasonToCheck(quiz),
    needs_cause: lacksCause(quiz),
    ...ofStyle?.details,
    near_miss: onAnswer?.near ?? null,
    remarks: [...(onAnswer?.lines ?? []), ...onCard, ...(ofStyle?.lines ?? [])],
  };
}
