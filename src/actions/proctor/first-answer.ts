import { LstackError } from '../../core/errors.ts';
import type { Fields } from '../../core/model/node.ts';
import type { EventOf, QuizNode } from '../../core/model/quiz-event.ts';
import { whyNotDelayed } from '../../core/schedule/scoring.ts';
import type { Quiz } from '../../quiz/proctor/flow.ts';
import { keysSeen } from '../../quiz/proctor/state.ts';
import type { Context } from '../../vault/context.ts';
import { readNodeFile } from '../../vault/read/node-file.ts';
import { openSettings } from '../../vault/read/settings.ts';
import type { Store } from '../../vault/store.ts';

/** Records which nodes' tests come too soon to count. It reads the nodes again, as one may have been studied since the start. */
export function dateQuiz(context: Context, quiz: Quiz): EventOf<'dated'> {
  const { today, settings } = openSettings(context);
  const scored = quiz.conduct.min_answers === null ? [] : quiz.started.nodes;
  const too_soon = scored.flatMap((node) => {
    const why = whyNotDelayed(latestDates(context.store, node), today, settings.scheduling, keysSeen(node));
    return why === null ? [] : [{ node: node.id, why }];
  });
  return { type: 'dated', too_soon };
}

function latestDates(store: Store, node: QuizNode): Pick<Fields, 'last_studied' | 'last_tested'> {
  try {
    return readNodeFile(store, node.path).node.fields;
  } catch (error) {
    if (error instanceof LstackError) return node;
    throw error;
  }
}
