import type { Finished } from '../actions/proctor/finish.ts';
import type { Marked, Next, Status } from '../actions/proctor/steps.ts';
import type { Asking, Marking, OpenSlot, Overview, Standing } from '../quiz/replies.ts';

type Line = string | false | null | undefined;

export function stepText({ next_step }: Pick<Standing, 'next_step'>): string {
  return `Next: ${next_step}`;
}

export function overviewText(overview: Overview): string {
  const { title, style, answered, total, notes } = overview;
  return lines(`${title} (${style}): ${answered} of ${total} answered.`, ...notes, slotsText(overview));
}

export function slotsText(reply: Standing & { slots: OpenSlot[] }): string {
  const slots = reply.slots.map(({ slot, brief }) => `Slot ${slot}: ${brief}`);
  return lines(...slots, slots.length > 0 && "With --json each slot has its node's text and sources.", stepText(reply));
}

export function nextText(next: Next): string {
  return lines(!next.done && askingText(next, next.total), stepText(next));
}

export function markedText(marked: Marked): string {
  return lines(markingText(marked), stepText(marked));
}

export function hintText(reply: Standing & { hint: string | null }): string {
  return lines(reply.hint === null ? 'No hint is stored.' : `Hint: ${reply.hint}`, stepText(reply));
}

export function statusText(status: Status): string {
  if (status.phase === 'none') return stepText(status);
  const { question, marking, total } = status;
  return lines(question && askingText(question, total), marking && markingText(marking), overviewText(status));
}

export function finishedText(finished: Finished): string {
  const { score, debrief, nodes, proposal, preview, applied } = finished;
  return lines(
    `Score: ${score.correct} of ${score.total} at the first try.`,
    ...debrief,
    ...nodes.map(({ line }) => line),
    proposal !== null && `\n${preview}\n\n${applied ? 'Written.' : `To write it: lstack apply ${proposal}`}`,
    stepText(finished),
  );
}

function askingText({ number, prompt, options, label, hint }: Asking, total: number): string {
  const lettered = options.map((option, place) => `${String.fromCharCode(65 + place)}. ${option}`);
  return lines(`Question ${number} of ${total}`, label, prompt, ...lettered, hint && `Hint: ${hint}`);
}

function markingText({ verdict, key, explanation, keywords, guidance, remarks }: Marking): string {
  return lines(
    verdict && `Verdict: ${verdict}`,
    key && `Key: ${key}`,
    explanation && `Explanation: ${explanation}`,
    keywords &&
      `Keywords covered: ${keywords.covered.join(', ') || 'none'}; missing: ${keywords.missing.join(', ') || 'none'}`,
    guidance,
    ...remarks,
  );
}

function lines(...all: Line[]): string {
  return all.filter(Boolean).join('\n');
}
