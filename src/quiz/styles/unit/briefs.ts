import type { Kind, Node } from '../../../core/model/node.ts';
import type { Slot } from '../../../core/model/quiz-event.ts';
import type { Mistake } from '../../../progress/mistakes.ts';

/** Bloom's levels, from the lowest. */
export const LEVELS = ['remember', 'understand', 'apply', 'analyze', 'evaluate', 'create'] as const;
type Level = (typeof LEVELS)[number];

export const FORMS = ['discriminate', 'find_error'] as const;
export type Form = (typeof FORMS)[number];

const LEVEL_OF_KIND: Record<Kind, Level> = { fact: 'remember', concept: 'understand', procedure: 'apply' };

const SPELLINGS: Record<Level, RegExp> = {
  remember: /^(?:1|remember|recall|know|记忆)/,
  understand: /^(?:2|understand|explain|comprehen|理解)/,
  apply: /^(?:3|appl|perform|应用)/,
  analyze: /^(?:4|analy|分析)/,
  evaluate: /^(?:5|evaluat|评价)/,
  create: /^(?:6|creat|synthes|创造)/,
};

const TASKS: Record<Level, string> = {
  remember: 'recall the fact from memory',
  understand: 'explain why it holds, or contrast it with a neighbouring idea',
  apply: 'perform it on a new instance',
  analyze: 'take a case apart and say how its parts bear on each other',
  evaluate: 'judge a claim or a choice, and defend the judgement',
  create: 'design something new that uses it',
};

const FORM_BRIEFS: Record<Form, string> = {
  discriminate: 'set it beside the idea most easily confused with it, and ask which applies to a case and why',
  find_error: 'show a short worked answer with one believable error, and have it found and corrected',
};

const ANGLES = ['the central idea', 'a concrete situation', 'an edge case or a limit', 'a consequence'];
const PRODUCED = 'They produce the answer themselves; avoid a choice.';

/** A `bloom` property, by name or number, overrides the node's kind. */
export function levelOf({ properties, fields }: Node): Level {
  const [, bloom] = Object.entries(properties).find(([name]) => name.toLowerCase() === 'bloom') ?? [];
  const stated = String(bloom).trim().toLowerCase();
  return LEVELS.find((level) => SPELLINGS[level].test(stated)) ?? LEVEL_OF_KIND[fields.kind];
}

/** `turn` counts the node's slots from 0, so that they are not all alike. */
export function plainSlot(node: Node, turn: number): Slot {
  return slotOn(node, `one short question on ${ANGLES[turn % ANGLES.length]}`);
}

export function formSlot(node: Node, form: Form): Slot {
  return { ...slotOn(node, `${form}: ${FORM_BRIEFS[form]}`), form };
}

export function parallelSlot(node: Node, { prompt }: Mistake): Slot {
  return slotOn(node, `the same point, in other words and with other details, as the missed ${JSON.stringify(prompt)}`);
}

function slotOn(node: Node, form: string): Slot {
  const level = levelOf(node);
  return {
    node: node.id,
    brief: `"${node.title}", level ${level}: have them ${TASKS[level]}. Form: ${form}. ${PRODUCED}`,
  };
}
