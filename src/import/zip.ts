import { type Entry, ZipReader } from '@zip.js/zip.js/lib/zip-core-reader.js';
import CRC32 from 'crc-32';
import { Inflate } from 'fflate';
import { viewOf } from '../core/bytes.ts';

export interface ZipEntry {
  /** In bytes, as the archive declares it. */
  size: number;
  /** Throws if the entry is larger than declared, or fails its checksum. */
  unpack: () => Uint8Array;
  /** As `unpack`, but a large entry that is not compressed stays in the archive, and is read a range at a time. */
  ranges: () => ZipFile;
}

/** An archive is read a range at a time, so it need not be in memory. */
export interface ZipFile {
  length: number;
  subarray(start: number, end: number): Uint8Array;
}

type Place = Pick<Entry, 'offset' | 'compressedSize' | 'uncompressedSize' | 'compressionMethod' | 'crc32'>;

const STORED = 0;
/** An entry's own header ends with the lengths of the two fields that lie between it and the data. */
const HEADER = { length: 30, nameLength: 26, extraLength: 28 };
/** Deflate packs no better than this to one. */
const BEST_RATIO = 1032;
/** A step gives no more than about 64 MB. */
const STEP = 64 * 1024;
/** An entry of up to this many bytes is read at once. */
export const RANGE = 2 ** 20;

/** The entries by name. Nothing is unpacked yet. Throws if the archive is damaged. */
export async function zipEntries(zip: ZipFile): Promise<Map<string, ZipEntry>> {
  const reader = {
    size: zip.length,
    // A copy, as zip.js looks at the whole buffer behind a view.
    readUint8Array: (start: number, length: number): Uint8Array => new Uint8Array(zip.subarray(start, start + length)),
    // Its type requires this, but a reader with ranges is never read as a stream.
    readable: new ReadableStream(),
  };
  const entries = await new ZipReader(reader, { strictness: 'tolerant' }).getEntries();
  return new Map(
    entries.map(({ filename, offset, compressedSize, uncompressedSize, compressionMethod, crc32 }) => {
      // Only these fields are kept: a whole entry takes kilobytes, and a deck can have 100,000.
      const place = { offset, compressedSize, uncompressedSize, compressionMethod, crc32 };
      return [
        filename,
        { size: uncompressedSize, unpack: () => unpack(zip, place), ranges: () => rangesOf(zip, place) },
      ];
    }),
  );
}

/** Not by zip.js, whose streams cost over a millisecond for each of a deck's thousands of media files. */
function unpack(zip: ZipFile, place: Place): Uint8Array {
  const { uncompressedSize, compressionMethod, crc32 } = place;
  const packed = packedIn(zip, place);
  const bytes = compressionMethod === STORED ? packed.subarray(0, packed.length) : inflate(packed, uncompressedSize);
  if (bytes.length > uncompressedSize || CRC32.buf(bytes) >>> 0 !== crc32) throw new RangeError('a damaged entry');
  return bytes;
}

function rangesOf(zip: ZipFile, place: Place): ZipFile {
  if (place.compressionMethod !== STORED || place.compressedSize <= RANGE) return unpack(zip, place);
  const file = packedIn(zip, place);
  let crc32 = 0;
  for (let at = 0; at < file.length; at += RANGE) crc32 = CRC32.buf(file.subarray(at, at + RANGE), crc32);
  if (file.length > place.uncompressedSize || crc32 >>> 0 !== place.crc32) throw new RangeError('a damaged entry');
  return file;
}

/** An entry's bytes as they lie in the archive. */
function packedIn(zip: ZipFile, { offset, compressedSize: length, uncompressedSize }: Place): ZipFile {
  // No method doubles a file, and a damaged size must not have gigabytes read.
  if (length > 2 * uncompressedSize + STEP) throw new RangeError('a damaged entry');
  const header = viewOf(zip.subarray(offset, offset + HEADER.length));
  const start =
    offset + HEADER.length + header.getUint16(HEADER.nameLength, true) + header.getUint16(HEADER.extraLength, true);
  return { length, subarray: (from, to) => zip.subarray(start + from, start + Math.min(to, length)) };
}

/** Throws soon after `limit` bytes. It fills one buffer, since joining parts would hold a large file twice. */
function inflate(packed: ZipFile, limit: number): Uint8Array {
  const bytes = new Uint8Array(Math.min(limit, packed.length * BEST_RATIO));
  let size = 0;
  const stream = new Inflate((part) => {
    bytes.set(part, size);
    size += part.length;
  });
  for (let at = 0; at < packed.length; at += STEP) {
    stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
  }
  return bytes.subarray(0, size);
}
