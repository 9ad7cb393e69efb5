import { FLASH_WORDS } from '../../../locales/flash.ts';
import { speaker } from '../../../locales/wording.ts';
import type { Answer } from '../../../progress/history.ts';
import { type AskableItem, nodeOf, type Quiz } from '../../state.ts';
import type { Remarks } from '../../style.ts';
import { type FirstTry, firstTries } from '../../tally.ts';
import { memoOf } from './memo.ts';

type Tone = 'brief' | 'correction' | 'reassurance' | 'memory_hook' | 'why';
type Message = (words: typeof FLASH_WORDS.en) => string;

const IN_A_ROW = 3;

export function remark(quiz: Quiz, item: AskableItem, answer: Answer): Remarks {
  const say = speaker(FLASH_WORDS, quiz.started.language);
  const tone = toneOf(answer);
  const tries = firstTries(quiz);
  const flying = isFlying(tries.at(-1));
  const run = tries.length - 1 - tries.findLastIndex((one) => isFlying(one) !== flying);
  // At every third, not at each answer after the third, which would nag.
  const pace = run === 0 || run % IN_A_ROW !== 0 ? null : flying ? 'harder' : 'slow_down';
  const topics = new Set(tries.slice(-IN_A_ROW).map((one) => nodeOf(quiz, one.item)?.title ?? quiz.started.title));
  const messages: (Message | null)[] = [
    inTone(tone, quiz, item),
    pace && ((w) => (flying ? w.harder(run) : w.slowDown(run, [...topics].join(', ')))),
  ];
  return {
    lines: messages.filter((message) => message !== null).map(say),
    details: { inferred_confidence: answer.confidence ?? null, tone, pace },
  };
}

function isSure({ confidence }: Answer): boolean {
  return confidence === 'high' || confidence === 'medium';
}

function isFlying(one: FirstTry | undefined): boolean {
  return one?.earned === true && isSure(one.answer);
}

function toneOf(answer: Answer): Tone {
  if (answer.confidence === 'guess' || answer.verdict === 'skipped') return 'why';
  if (answer.verdict === 'correct') return isSure(answer) ? 'brief' : 'reassurance';
  return isSure(answer) ? 'correction' : 'memory_hook';
}

function inTone(tone: Tone, quiz: Quiz, item: AskableItem): Message | null {
  const { hint, explanation } = item.question;
  const { agent } = memoOf(quiz);
  const path = nodeOf(quiz, item)?.path;
  switch (tone) {
    case 'brief':
      return null;
    case 'correction':
      return (w) => w.correction;
    case 'reassurance':
      return (w) => w.reassurance;
    case 'memory_hook':
      if (hint !== undefined) return (w) => w.hook(hint);
      return agent ? null : (w) => w.makeAHook;
    case 'why':
      if (explanation !== undefined) return (w) => w.why(explanation);
      return agent ? null : (w) => (path === undefined ? w.askWhy : w.whyIsIn(path));
  }
}
