import * as z from 'zod/mini';
import type { Action } from '../../actions/action.ts';
import { build } from '../../actions/edit/build.ts';
import { apply, discard, undo } from '../../actions/edit/decide.ts';
import { fix } from '../../actions/edit/fix.ts';
import { pause, resume } from '../../actions/edit/pause.ts';
import type { Proposing } from '../../actions/edit/propose.ts';
import { giveUp, hint, record, study } from '../../actions/study/record.ts';
import { wrapUp } from '../../actions/study/wrap-up.ts';
import { type Tool, tool } from '../tool.ts';
import { count, proposing, text, texts, unreadable } from './outputs.ts';

/** A tool that only previews. */
export function proposer(name: string, title: string, action: Action<z.ZodMiniType, Proposing>, what: string): Tool {
  const description = `${what} It only previews: show the preview, and call \`apply\` after the learner's yes.`;
  return tool({ name, title, description, effect: 'adds', action, output: proposing });
}

export const CHANGING_TOOLS: readonly Tool[] = [
  proposer('record', 'Propose a test result', record, 'Scores a graded test that was taken outside lstack.'),
  proposer('study', 'Propose a study session', study, 'Notes that a topic was studied today, which is not a test.'),
  proposer(
    'hint',
    'Propose a hint taken',
    hint,
    'Counts a hint on a problem outside a quiz; in one, use `proctor_hint`.',
  ),
  proposer(
    'give_up',
    'Propose giving up',
    giveUp,
    'Records that the learner gave up on a problem outside a quiz; in one, use `proctor_skip`.',
  ),
  proposer('pause', 'Propose a pause', pause, 'Takes a topic and its branch out of the queue, keeping their dates.'),
  proposer('resume', 'Propose resuming', resume, 'Brings a paused topic and its branch back into the queue.'),
  proposer('wrap_up', 'Propose a log note', wrapUp, "Drafts the log note that ends a session. Give `mode: 'agent'`."),
  proposer('lint_fix', 'Propose fixes', fix, 'Mends what `lint` can mend by rule.'),
  tool({
    name: 'apply',
    title: 'Write a proposal',
    description:
      "Writes a proposal to the learner's files. Call it only after they have seen that very preview and said yes. It refuses if a file has changed since.",
    effect: 'replaces',
    beforeVault: 'decides',
    action: apply,
    output: z.object({ proposal: text, applied: texts, pending: texts, written: texts, warnings: texts }),
  }),
  tool({
    name: 'discard',
    title: 'Drop a proposal',
    description: "Drops a proposal after the learner's no. Their files, and a quiz's answers, stay as they are.",
    effect: 'replaces',
    beforeVault: 'decides',
    action: discard,
    output: z.object({ discarded: text }),
  }),
  tool({
    name: 'undo',
    title: 'Undo the latest write',
    description:
      'Takes back the latest `apply`, only when the learner asks. Tell them its `summary`. If `undone` is false, it would remove cards that they have answered since: call it again with `apply` and `yes` only after their yes to that summary.',
    effect: 'replaces',
    takesYes: true,
    action: undo,
    output: z.object({
      undone: z.boolean(),
      apply: text,
      summary: text,
      answered: count,
      restored: texts,
      warnings: texts,
    }),
  }),
  tool({
    name: 'build',
    title: 'Rebuild the views',
    description:
      "Rewrites the generated pages, such as today.md, for today. It changes none of the learner's own files.",
    effect: 'settles',
    action: build,
    output: z.object({ nodes: count, written: texts, kept: texts, unreadable, warnings: texts }),
  }),
];
