import type { StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import * as z from 'zod/mini';

/**
 * Publishes `schema` less the `withheld` keys, and lets every value through. The action does the checking, so that
 * bad input gets the same code and words at every door.
 */
export function published(schema: z.ZodMiniType, withheld: readonly string[] = []): StandardSchemaWithJSON {
  const toJson = (): Record<string, unknown> => {
    // As input, an object that is not strict allows further keys, which is also what is true of a reply.
    const { properties = {}, ...rest } = z.toJSONSchema(schema, { io: 'input' });
    const kept = Object.entries(properties).filter(([key]) => !withheld.includes(key));
    return { ...rest, properties: Object.fromEntries(kept) };
  };
  const validate = (value: unknown): { value: unknown } => ({ value });
  return { '~standard': { version: 1, vendor: 'lstack', validate, jsonSchema: { input: toJson, output: toJson } } };
}
