import { FLASH_WORDS } from '../../../locales/flash.ts';
import { speaker } from '../../../locales/wording.ts';
import { isMiss } from '../../../progress/history.ts';
import { withEmbeds } from '../../embeds.ts';
import { liveItems, type Quiz } from '../../state.ts';
import type { Remarks } from '../../style.ts';
import { firstTries, type NodeTally } from '../../tally.ts';
import { memoOf } from './memo.ts';

export function debrief(quiz: Quiz, nodes: readonly NodeTally[]): Remarks {
  const say = speaker(FLASH_WORDS, quiz.started.language);
  const tries = firstTries(quiz);
  const missed = tries
    .filter(({ answer }) => isMiss(answer.verdict))
    .map(({ item: { question } }) => ({
      node: question.node,
      prompt: question.prompt,
      answer: withEmbeds(question.answer ?? '', question),
    }));
  const left = memoOf(quiz).left + liveItems(quiz).length - tries.length;
  const [weakest] = nodes.toSorted((a, b) => b.total - b.correct - (a.total - a.correct));
  const topic = weakest !== undefined && weakest.correct < weakest.total ? weakest.node.title : quiz.started.title;
  const next = say((w) => (missed.length > 0 ? w.nextReview(topic) : left > 0 ? w.nextMore(left) : w.nextRest));
  const list = missed.map(({ prompt, answer }) => `${listed('-', prompt)}\n${listed('  →', answer)}`);
  return {
    lines: [...(list.length > 0 ? [say((w) => w.missed), ...list] : []), next],
    details: { missed },
    advised: true,
  };
}

/** A code fence is one only on a line of its own. */
function listed(mark: string, text: string): string {
  return `${mark}${/^(?:```|~~~)/.test(text) ? '\n  ' : ' '}${text.replaceAll('\n', '\n  ')}`;
}
