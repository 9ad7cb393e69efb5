import * as z from 'zod/mini';
import type { Draft } from '../changes/proposal.ts';
import type { Proposed } from '../core/event.ts';
import { isPlainPath } from './guard.ts';
import { pack, spanSchema, unpack } from './pack.ts';

const path = z.string().check(z.refine(isPlainPath));
const lines = z.array(z.string());
const field = z.object({ name: z.string(), from: z.string(), to: z.string(), reason: z.optional(z.string()) });
const change = z.object({
  path,
  kind: z.enum(['edit', 'create', 'delete', 'move']),
  from: z.optional(path),
  fields: z.array(field),
  body: lines,
  text: z.optional(z.string()),
  notes: lines,
});
const write = z.object({
  path,
  before: z.nullable(z.string()),
  after: z.nullable(spanSchema),
  starter: z.optional(z.boolean()),
});
/** The hash in the proposal's header vouches for the rest of an event. */
const event = z.custom<Proposed>((value) => typeof value === 'object' && value !== null && 'type' in value);
const contentSchema = z.object({
  summary: z.optional(z.string()),
  parts: z.array(
    z.object({ key: z.string(), writes: z.array(write), changes: z.array(change), events: z.array(event) }),
  ),
});

type Content = Pick<Draft, 'parts' | 'summary'>;

export function packContent({ parts, summary }: Content): Buffer {
  return pack((add) => ({
    summary,
    parts: parts.map((part) => ({
      ...part,
      writes: part.writes.map(({ path, before, after, starter }) => ({
        path,
        before,
        after: after && add(after),
        starter,
      })),
    })),
  }));
}

/** Null for bytes that `packContent` did not give. */
export function unpackContent(bytes: Buffer): Content | null {
  const read = unpack(bytes, contentSchema);
  if (read === null) return null;
  const parts = read.index.parts.map((part) => ({
    ...part,
    writes: part.writes.map((write) => ({ ...write, after: write.after && read.bytesIn(write.after) })),
  }));
  return { ...read.index, parts };
}
