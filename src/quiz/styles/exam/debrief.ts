import * as z from 'zod/mini';
import { EXAM_WORDS } from '../../../locales/exam.ts';
import { speaker } from '../../../locales/wording.ts';
import { isMiss } from '../../../progress/history.ts';
import { liveItems, type Quiz } from '../../state.ts';
import type { Remarks } from '../../style.ts';
import { firstTries } from '../../tally.ts';
import { scopeWords } from './scope.ts';

const overrideSchema = z.object({ used: z.array(z.string()), saved: z.array(z.string()) });

export function debrief(quiz: Quiz): Remarks {
  const say = speaker(EXAM_WORDS, quiz.started.language);
  const live = liveItems(quiz);
  const missed = firstTries(quiz).filter(({ answer }) => isMiss(answer.verdict));
  const names = missed.map(({ item }) => ({ number: live.indexOf(item) + 1, id: item.question.bank?.id ?? '' }));
  const uncounted = live.filter(({ attempts }) => attempts[0]?.verdict?.verdict === 'unmarked').length;
  const override = overrideSchema.safeParse(quiz.started.memo.override).data;
  return {
    lines: [
      names.length > 0 && say((w) => w.missed(names)),
      uncounted > 0 && say((w) => w.uncounted(uncounted)),
    ].filter((line) => line !== false),
    details: { missed: names.map(({ id }) => id), uncounted },
    keep_scope: override && {
      question: say((w) => w.keepScope(w.types(override.used), w.types(override.saved))),
      source_type: scopeWords(override.used),
    },
  };
}
