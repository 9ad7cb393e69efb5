import * as z from 'zod/mini';
import { changeNode } from '../../changes/node/node-change.ts';
import { pauseValues } from '../../changes/node/pausing.ts';
import { commandLine } from '../../core/command-line.ts';
import { counted } from '../../core/counted.ts';
import { pausedNodes } from '../../core/model/branch.ts';
import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import type { Context } from '../../vault/context.ts';
import { readNodeFile } from '../../vault/read/node-file.ts';
import { action, nodeInput, yesInput } from '../action.ts';
import { type Proposing, propose } from './propose.ts';

const pauseInput = z.strictObject({
  node: nodeInput,
  alone: z.optional(z.boolean()).check(z.describe('True leaves the topics below it as they are.')),
  yes: yesInput,
});

export const pause = action(pauseInput, (context, input) => proposePause(context, input, 'pause'));
export const resume = action(pauseInput, (context, input) => proposePause(context, input, 'resume'));

function proposePause(context: Context, input: z.infer<typeof pauseInput>, verb: 'pause' | 'resume'): Proposing {
  const { alone = false, yes } = input;
  return propose(context, yes, ({ store, tree }) => {
    const top = tree.find(input.node);
    const parts = [...pauseValues(tree, top, verb === 'pause', alone)].flatMap(
      ([node, paused]) => changeNode(readNodeFile(store, node.path), { properties: { paused } }) ?? [],
    );
    const refresh = commandLine(verb, [top.id], alone ? ['--alone'] : []);
    if (parts.length === 0) return { parts, refresh, summary: whyNothing(tree, top) };
    parts[0]?.changes[0]?.notes.push(effectOn(tree, alone ? [top] : tree.branch(top), verb));
    return { parts, refresh };
  });
}

function whyNothing(tree: Tree, top: Node): string {
  const by = pausedNodes(tree).get(top);
  if (by === undefined) return `Nothing to change: ${top.id} is not paused.`;
  return `Nothing to change: ${top.id} is paused already${by === top ? '' : `, with ${by.id}`}.`;
}

function effectOn(tree: Tree, nodes: readonly Node[], verb: 'pause' | 'resume'): string {
  const paused = pausedNodes(tree);
  const count = nodes.filter((node) => paused.has(node) === (verb === 'resume')).length;
  const what = counted(count, 'topic');
  return `This ${verb === 'pause' ? `takes ${what} out of` : `puts ${what} back in`} the queue. No date changes.`;
}
