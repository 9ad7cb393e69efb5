import { Decompress } from 'fzstd';

const MAGIC = 0xfd2fb528;
const REPEATED = 1;
const COMPRESSED = 2;
/** fzstd moves its whole window after each block. This many bytes moved take a few seconds. */
const MAX_MOVED = 2 ** 35;

class OverLimit extends Error {}

/** Null if it would give more than `limit` bytes. It throws if the data is damaged. */
export function unzstd(packed: Buffer, limit: number): Buffer | null {
  if (promisesTooMuch(packed, limit)) return null;
  const blocks: Uint8Array[] = [];
  let size = 0;
  const stream = new Decompress((block) => {
    size += block.length;
    if (size > limit) throw new OverLimit();
    blocks.push(block);
  });
  try {
    stream.push(packed, true);
  } catch (error) {
    if (error instanceof OverLimit) return null;
    throw error;
  }
  return Buffer.concat(blocks);
}

/** Reads only the headers of frames and blocks, since fzstd allocates whatever they ask for. */
function promisesTooMuch(packed: Buffer, limit: number): boolean {
  let least = 0;
  let moved = 0;
  for (let at = 0; at < packed.length; ) {
    if (packed.readUInt32LE(at) !== MAGIC) throw new RangeError('no frame');
    const flags = packed.readUInt8(at + 4);
    const isSingle = (flags & 32) !== 0;
    const sizeAt = at + (isSingle ? 5 : 6) + ([0, 1, 2, 4][flags & 3] ?? 0);
    const sizeLength = [Number(isSingle), 2, 4, 8][flags >> 6] ?? 0;
    const declared = packed.subarray(sizeAt, sizeAt + sizeLength).reduceRight((sum, byte) => sum * 256 + byte, 0);
    const window = isSingle ? declared : 2 ** (10 + (packed.readUInt8(at + 5) >> 3));
    if (Math.max(declared, window) > limit) return true;
    at = sizeAt + sizeLength;
    for (let isLast = false; !isLast; ) {
      const header = packed.readUIntLE(at, 3);
      const kind = (header >> 1) & 3;
      isLast = (header & 1) === 1;
      at += 3 + (kind === REPEATED ? 1 : header >> 3);
      least += kind === COMPRESSED ? 0 : header >> 3;
      moved += window;
      if (least > limit || moved > MAX_MOVED) return true;
    }
    if (flags & 4) at += 4;
  }
  return false;
}
