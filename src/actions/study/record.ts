import * as z from 'zod/mini';
import { changeNode, type NodeChange } from '../../changes/node/node-change.ts';
import { commandLine } from '../../core/command-line.ts';
import type { Applied } from '../../core/model/event.ts';
import { isHeading } from '../../core/model/heading.ts';
import { type Node, sureName } from '../../core/model/node.ts';
import { parseResult, type Result } from '../../core/model/result.ts';
import { dayOfTest } from '../../core/schedule/clock.ts';
import { testCountsFrom } from '../../core/schedule/queue.ts';
import * as scoring from '../../core/schedule/scoring.ts';
import type { Context } from '../../vault/context.ts';
import { readNodeFile } from '../../vault/read/node-file.ts';
import type { Vault } from '../../vault/read/open.ts';
import { openNote } from '../../vault/read/ordinary-notes.ts';
import { openQuestions } from '../../vault/read/questions.ts';
import { action, confidenceInput, nodeInput, yesInput } from '../action.ts';
import { notesFor } from '../edit/add.ts';
import { type Proposing, propose } from '../edit/propose.ts';
import { whenText } from '../look/queue-words.ts';

const oneNode = z.strictObject({ node: nodeInput, yes: yesInput });

const resultInput = z
  .pipe(
    z.string(),
    z.transform((text, payload): Result => {
      const result = parseResult(text);
      if (result !== null && result !== 'gave-up') return result;
      const message =
        result === null
          ? `"${text}" cannot be a score. Give right answers out of questions, such as 3/4, or pass or fail.`
          : 'giving up has its own command, `lstack give-up`.';
      payload.issues.push({ code: 'custom', input: text, message });
      return z.NEVER;
    }),
  )
  .check(z.describe('Right answers out of questions, such as 3/4; or pass, or fail.'));

/** A test that was taken outside lstack. */
export const record = action(
  z.extend(oneNode, { result: resultInput, confidence: z.optional(confidenceInput) }),
  (context, input) => {
    const { result, confidence } = input;
    const flags = ['--result', result, ...(confidence ? ['--confidence', String(confidence)] : [])];
    return proposeOutcome(context, input, ['record', ...flags], (node, vault, warnings) => {
      const test = {
        result,
        day: dayOfTest(node.fields, vault.today),
        confidence: confidence ?? null,
        tooSoon: tooSoon(node, vault, warnings),
      };
      const outcome = scoring.scoreTest(node.fields, test, vault.settings.scheduling);
      return { outcome, what: 'test', on: test.day, result, confidence, delayed: test.tooSoon === null };
    });
  },
);

const notesInput = z
  .optional(z.string())
  .check(z.describe('Markdown to add in the same preview, under headings such as `## Summary` and `## Cards`.'));

export const study = action(z.extend(oneNode, { notes: notesInput }), (context, input) =>
  proposeOutcome(context, input, input.notes ? ['study', '-'] : ['study'], (node, vault, warnings) => {
    const { id, fields } = node;
    const { tree, today, settings } = vault;
    const outcome = scoring.study(fields, today);
    const from = testCountsFrom(outcome.fields.last_studied ?? today, settings.scheduling);
    outcome.notes.push(`A test counts toward its status from ${whenText(from, today)}.`);
    if (!node.isOrdinary && isHeading(tree, tree.find(id))) {
      outcome.notes.push(
        `This makes a mere heading a topic. \`${commandLine('plan', [id])}\` lists the topics under it.`,
      );
    }
    return { outcome, what: 'study', added: notesFor(node, input.notes ?? '', vault, warnings) };
  }),
);

export const hint = action(oneNode, (context, input) =>
  proposeOutcome(context, input, ['hint'], ({ fields }, { today, settings }) => ({
    outcome: scoring.takeHint(fields, today, settings.scheduling),
    what: 'hint',
  })),
);

export const giveUp = action(oneNode, (context, input) =>
  proposeOutcome(context, input, ['give-up'], (node, vault, warnings) => {
    const test = { day: dayOfTest(node.fields, vault.today), tooSoon: tooSoon(node, vault, warnings) };
    const outcome = scoring.giveUp(node.fields, test, vault.settings.scheduling);
    return { outcome, what: 'give-up', on: test.day, result: 'gave-up', delayed: test.tooSoon === null };
  }),
);

type Scored = { outcome: scoring.Outcome; added?: NodeChange } & Pick<
  Applied,
  'what' | 'result' | 'confidence' | 'delayed'
> &
  Partial<Pick<Applied, 'on'>>;

function proposeOutcome(
  context: Context,
  input: z.output<typeof oneNode>,
  [command, ...flags]: [string, ...string[]],
  score: (node: Node, vault: Vault, warnings: string[]) => Scored,
): Proposing {
  return propose(context, input.yes, (opened, warnings) => {
    const { vault, node } = openNote(opened, input.node);
    const file = readNodeFile(vault.store, node.path);
    const { id } = file.node;
    const { outcome, added, ...facts } = score(file.node, vault, warnings);
    const part = changeNode(file, {
      ...added,
      outcome,
      events: [{ type: 'applied', node: id, on: vault.today, ...facts }],
    });
    const refresh = commandLine(
      command,
      [sureName(node)],
      [...flags, ...(context.today ? ['--today', context.today] : [])],
    );
    if (part === null) return { parts: [], refresh, summary: `Nothing to change: ${file.node.path} says so already.` };
    return { parts: [part], refresh };
  });
}

function tooSoon(node: Node, vault: Vault, warnings: string[]): string | null {
  const opened = openQuestions(vault);
  warnings.push(...opened.warnings);
  const reason = opened.stock.tooSoon(node);
  return reason && scoring.tooSoonInEnglish(reason);
}
