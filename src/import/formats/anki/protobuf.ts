import { listAt } from '../../../core/list-at.ts';

/** A protobuf message: the values of each field, by its number. */
type Message = ReadonlyMap<number, readonly (number | Buffer)[]>;

const VARINT = 0;
const FIXED_64 = 1;
const SIZED = 2;

/**
 * Reads one level of a message, and throws if it is cut short. Large numbers lose precision; none is needed.
 * Only a few fields are wanted, by number, so a library and Anki's schemas would be more code than this.
 */
export function messageOf(value: unknown): Message {
  const fields = new Map<number, (number | Buffer)[]>();
  if (!(value instanceof Uint8Array)) return fields;
  const bytes = Buffer.from(value.buffer, value.byteOffset, value.length);
  let at = 0;
  const varint = (): number => {
    let sum = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes.readUInt8(at++);
      sum += (byte & 127) * scale;
      if (byte < 128) return sum;
    }
  };
  const take = (length: number): Buffer => {
    at += length;
    if (!(at <= bytes.length)) throw new RangeError('cut short');
    return bytes.subarray(at - length, at);
  };
  while (at < bytes.length) {
    const key = varint();
    const wire = key & 7;
    const field = wire === VARINT ? varint() : take(wire === SIZED ? varint() : wire === FIXED_64 ? 8 : 4);
    listAt(fields, key >> 3).push(field);
  }
  return fields;
}

export function textIn(message: Message, field: number): string {
  return message.get(field)?.[0]?.toString() ?? '';
}
