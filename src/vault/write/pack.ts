import * as z from 'zod/mini';
import { parseJson } from '../disk.ts';

/** Where a file's bytes lie in a pack: their start and end after its first line. */
export const spanSchema = z.tuple([z.number(), z.number()]);
type Span = z.infer<typeof spanSchema>;

/** A line of JSON and then the raw bytes of any number of files, so that thousands cost one write and one flush. */
export function pack(describe: (add: (bytes: Uint8Array) => Span) => unknown): Buffer {
  const contents: Uint8Array[] = [];
  let size = 0;
  const index = describe((bytes) => {
    contents.push(bytes);
    size += bytes.length;
    return [size - bytes.length, size];
  });
  return Buffer.concat([Buffer.from(`${JSON.stringify(index)}\n`), ...contents]);
}

/** Null when the first line does not fit the schema. */
export function unpack<Index>(
  bytes: Buffer,
  schema: z.ZodMiniType<Index>,
): { index: Index; bytesIn: (span: Span) => Buffer } | null {
  const start = bytes.indexOf('\n') + 1;
  const read = schema.safeParse(parseJson(bytes.toString('utf8', 0, start)));
  if (!read.success) return null;
  return { index: read.data, bytesIn: ([from, to]) => bytes.subarray(start + from, start + to) };
}
