import type { CallToolResult, StandardSchemaWithJSON, ToolAnnotations } from '@modelcontextprotocol/server';
import * as z from 'zod/mini';
import type { Context } from '../vault/context.ts';

/** What a call can do, as hints for the client. No tool writes past the vault, and only `import` reads there. */
export const EFFECTS = {
  reads: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  /** Keeps a proposal, or appends to the evidence. */
  adds: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
  /** Writes, but loses nothing, and a second call adds nothing to the first. */
  settles: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  /** Can replace or drop something of the learner's. */
  replaces: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false },
} satisfies Record<string, ToolAnnotations>;

interface Described {
  /** Clients remember permissions by it, so it never changes. */
  name: string;
  title: string;
  description: string;
  effect: keyof typeof EFFECTS;
  /** It also runs on a folder that is no vault yet: to propose one, or to decide on that proposal. */
  beforeVault?: 'proposes' | 'decides';
  /** It has no proposal to apply, so its own second call carries the learner's yes. */
  takesYes?: boolean;
  /** Some replies have no structured content, which a published output schema would demand. */
  isUnstructured?: boolean;
}

export interface Tool extends Described {
  input: z.ZodMiniType;
  output: z.ZodMiniType;
  call(context: Context, input: unknown): Promise<CallToolResult>;
}

type Frozen<Data> = Data extends object ? { readonly [Key in keyof Data]: Frozen<Data[Key]> } : Data;

interface Wiring<Schema extends z.ZodMiniType, Output> {
  action: { fromOutside(context: Context, raw: unknown): Output | Promise<Output>; input: z.ZodMiniType };
  output: Schema;
  reply?: (output: Output) => CallToolResult;
}

/** The compiler holds the action's result to `output`, so the schema cannot drift from the truth. */
export function tool<Schema extends z.ZodMiniType, Output extends object & Frozen<z.input<Schema>>>(
  definition: Described & Wiring<Schema, Output>,
): Tool {
  const { action, reply = replyWith, ...described } = definition;
  return {
    ...described,
    input: action.input,
    call: async (context, input) => reply(await action.fromOutside(context, input)),
  };
}

/** Some clients show a model only the text, so it holds the same JSON. */
export function replyWith(data: object): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(data) }], structuredContent: { ...data } };
}

/**
 * Publishes `schema` less the `withheld` keys, and lets every value through. The action does the checking, so that
 * bad input gets the same code and words at every door.
 */
export function published(schema: z.ZodMiniType, withheld: readonly string[] = []): StandardSchemaWithJSON {
  const toJson = (): Record<string, unknown> => {
    // As input, an object that is not strict allows further keys, which is also what is true of a reply.
    const {
      properties = {},
      $schema: _,
      ...rest
    } = z.toJSONSchema(schema, { io: 'input', override: withoutIdleBounds });
    const kept = Object.entries(properties).filter(([key]) => !withheld.includes(key));
    return { ...rest, properties: Object.fromEntries(kept) };
  };
  const validate = (value: unknown): { value: unknown } => ({ value });
  return { '~standard': { version: 1, vendor: 'lstack', validate, jsonSchema: { input: toJson, output: toJson } } };
}

/** Every whole number would else carry the limits of a double. */
function withoutIdleBounds({ jsonSchema }: { jsonSchema: { minimum?: number; maximum?: number } }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}
