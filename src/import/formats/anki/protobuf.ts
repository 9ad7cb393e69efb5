import { fromUtf8, viewOf } from '../../../core/bytes.ts';
import { listAt } from '../../../core/list-at.ts';

/** A protobuf message: the values of each field, by its number. */
type Message = ReadonlyMap<number, readonly (number | Uint8Array)[]>;

const VARINT = 0;
const FIXED_64 = 1;
const SIZED = 2;

/**
 * Reads one level of a message, and throws if it is cut short. Large numbers lose precision; none is needed.
 * Only a few fields are wanted, by number, so a library and Anki's schemas would be more code than this.
 */
export function messageOf(value: unknown): Message {
  const fields = new Map<number, (number | Uint8Array)[]>();
  if (!(value instanceof Uint8Array)) return fields;
  const view = viewOf(value);
  let at = 0;
  const varint = (): number => {
    let sum = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = view.getUint8(at++);
      sum += (byte & 127) * scale;
      if (byte < 128) return sum;
    }
  };
  const take = (length: number): Uint8Array => {
    at += length;
    if (!(at <= value.length)) throw new RangeError('cut short');
    return value.subarray(at - length, at);
  };
  while (at < value.length) {
    const key = varint();
    const wire = key & 7;
    const field = wire === VARINT ? varint() : take(wire === SIZED ? varint() : wire === FIXED_64 ? 8 : 4);
    listAt(fields, key >> 3).push(field);
  }
  return fields;
}

export function textIn(message: Message, field: number): string {
  const value = message.get(field)?.[0] ?? '';
  return value instanceof Uint8Array ? fromUtf8(value) : String(value);
}
