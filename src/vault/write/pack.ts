import * as z from 'zod/mini';
import { fromUtf8, joinBytes, toUtf8 } from '../../core/bytes.ts';
import { parseJson } from '../../core/json.ts';

const LINE_FEED = 0x0a;

/** Where a file's bytes lie in a pack: their start and end after its first line. */
export const spanSchema = z.tuple([z.number(), z.number()]);
export type Span = z.infer<typeof spanSchema>;

/** A line of JSON and then the raw bytes of any number of files, so that thousands cost one write and one flush. */
export function pack(describe: (add: (bytes: Uint8Array) => Span) => unknown): Uint8Array {
  const contents: Uint8Array[] = [];
  let size = 0;
  const index = describe((bytes) => {
    contents.push(bytes);
    size += bytes.length;
    return [size - bytes.length, size];
  });
  return joinBytes([toUtf8(`${JSON.stringify(index)}\n`), ...contents]);
}

/** Null when the first line does not fit the schema. */
export function unpack<Index>(
  bytes: Uint8Array,
  schema: z.ZodMiniType<Index>,
): { index: Index; bytesIn: (span: Span) => Uint8Array } | null {
  const start = bytes.indexOf(LINE_FEED) + 1;
  const read = schema.safeParse(parseJson(fromUtf8(bytes.subarray(0, start))));
  if (!read.success) return null;
  return { index: read.data, bytesIn: ([from, to]) => bytes.subarray(start + from, start + to) };
}
