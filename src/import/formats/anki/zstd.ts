import { Decompress } from 'fzstd';
import { viewOf } from '../../../core/bytes.ts';
import { RANGE, type ZipFile } from '../../zip.ts';

const MAGIC = 0xfd2fb528;
const REPEATED = 1;
const COMPRESSED = 2;
/** A block gives at most 128 KB. */
const BLOCK_BITS = 17;
/** fzstd moves its whole window after each block. This many bytes moved take a few seconds. */
const MAX_MOVED = 2 ** 35;

class OverLimit extends Error {}

/** Null if it would give more than `limit` bytes. It throws if the data is damaged. */
export function unzstd(packed: ZipFile, limit: number): Uint8Array | null {
  const fit = fitted(packed, limit);
  if (fit === null) return null;
  // One buffer, since joining the blocks would hold a large file twice. Pages that stay empty take no memory.
  const bytes = new Uint8Array(Math.min(limit, fit.most));
  let size = 0;
  const stream = new Decompress((block) => {
    if (size + block.length > limit) throw new OverLimit();
    bytes.set(block, size);
    size += block.length;
  });
  try {
    for (let at = 0; at === 0 || at < packed.length; at += RANGE) {
      // A copy, as the range may be the caller's own bytes.
      const range = new Uint8Array(packed.subarray(at, at + RANGE));
      for (const [place, window] of fit.windows) if (place >= at && place < at + RANGE) range[place - at] = window;
      stream.push(range, at + RANGE >= packed.length);
    }
  } catch (error) {
    if (error instanceof OverLimit) return null;
    throw error;
  }
  return bytes.subarray(0, size);
}

/**
 * fzstd allocates whatever the headers ask for, which is 2 MB for each of Anki's small files. This gives, by
 * their places, the header bytes that make each window no larger than its frame can fill, and the most bytes that the
 * frames unpack to. Null if the headers alone promise too much.
 */
function fitted(packed: ZipFile, limit: number): { windows: Map<number, number>; most: number } | null {
  const windows = new Map<number, number>();
  let most = 0;
  const viewAt = (at: number): DataView => viewOf(packed.subarray(at, at + 4));
  let least = 0;
  let moved = 0;
  for (let at = 0; at < packed.length; ) {
    if (viewAt(at).getUint32(0, true) !== MAGIC) throw new RangeError('no frame');
    const flags = viewAt(at + 4).getUint8(0);
    const isSingle = (flags & 32) !== 0;
    const sizeAt = at + (isSingle ? 5 : 6) + ([0, 1, 2, 4][flags & 3] ?? 0);
    const sizeLength = [Number(isSingle), 2, 4, 8][flags >> 6] ?? 0;
    const declared = packed.subarray(sizeAt, sizeAt + sizeLength).reduceRight((sum, byte) => sum * 256 + byte, 0);
    const window = isSingle ? declared : 2 ** (10 + (viewAt(at + 5).getUint8(0) >> 3));
    if (Math.max(declared, window) > limit) return null;
    const windowAt = at + 5;
    let blocks = 0;
    at = sizeAt + sizeLength;
    for (let isLast = false; !isLast; ) {
      const view = viewAt(at);
      const header = view.getUint16(0, true) | (view.getUint8(2) << 16);
      const kind = (header >> 1) & 3;
      isLast = (header & 1) === 1;
      at += 3 + (kind === REPEATED ? 1 : header >> 3);
      least += kind === COMPRESSED ? 0 : header >> 3;
      most += kind === COMPRESSED ? 2 ** BLOCK_BITS : header >> 3;
      blocks++;
      if (least > limit) return null;
    }
    const needed = BLOCK_BITS + Math.ceil(Math.log2(blocks));
    if (!isSingle && 2 ** needed < window) windows.set(windowAt, (needed - 10) << 3);
    moved += blocks * (isSingle ? window : Math.min(window, 2 ** needed));
    if (moved > MAX_MOVED) return null;
    if (flags & 4) at += 4;
  }
  return { windows, most };
}
