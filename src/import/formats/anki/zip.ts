import { inflateRawSync } from 'node:zlib';

export interface ZipEntry {
  /** As declared, in bytes. `unpack` throws rather than give another number of them. */
  size: number;
  unpack: () => Buffer;
}

const END = Buffer.from('PK\x05\x06', 'latin1');
const LOCATOR_64 = 0x07064b50;
const LISTED = 0x02014b50;
const IN_ZIP_64 = 0xffffffff;
const STORED = 0;
/** `zlib.crc32` came only with Node 20.15. */
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/**
 * The entries by name; it throws if the archive is damaged. fflate would read the whole directory again for each
 * entry that is asked for, and checks neither an entry's real size nor its checksum.
 */
export function zipEntries(zip: Buffer): Map<string, ZipEntry> {
  const end = zip.lastIndexOf(END);
  const end64 = end >= 20 && zip.readUInt32LE(end - 20) === LOCATOR_64 ? long(zip, end - 12) : null;
  const count = end64 === null ? zip.readUInt16LE(end + 10) : long(zip, end64 + 32);
  let at = end64 === null ? zip.readUInt32LE(end + 16) : long(zip, end64 + 48);
  if (end < 0) throw new RangeError('no directory');
  const entries = new Map<string, ZipEntry>();
  for (let index = 0; index < count; index++) {
    if (zip.readUInt32LE(at) !== LISTED) throw new RangeError('no entry');
    const extraAt = at + 46 + zip.readUInt16LE(at + 28);
    const commentAt = extraAt + zip.readUInt16LE(at + 30);
    entries.set(zip.toString('utf8', at + 46, extraAt), entryOf(zip, at, zip.subarray(extraAt, commentAt)));
    at = commentAt + zip.readUInt16LE(at + 32);
  }
  return entries;
}

function entryOf(zip: Buffer, at: number, extra: Buffer): ZipEntry {
  let wide = 0;
  while (wide + 4 <= extra.length && extra.readUInt16LE(wide) !== 1) wide += 4 + extra.readUInt16LE(wide + 2);
  const [size = 0, packedSize = 0, header = 0] = [24, 20, 42].map((offset) => {
    const value = zip.readUInt32LE(at + offset);
    if (value !== IN_ZIP_64 || wide >= extra.length) return value;
    wide += 8;
    return long(extra, wide - 4);
  });
  const unpack = (): Buffer => {
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const packed = zip.subarray(start, start + packedSize);
    const bytes = zip.readUInt16LE(at + 10) === STORED ? packed : inflateRawSync(packed, { maxOutputLength: size + 1 });
    if (bytes.length !== size || crcOf(bytes) !== zip.readInt32LE(at + 16)) throw new RangeError('not as declared');
    return bytes;
  };
  return { size, unpack };
}

function long(bytes: Buffer, at: number): number {
  return Number(bytes.readBigUInt64LE(at));
}

function crcOf(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (CRC_TABLE[(crc ^ (bytes[at] ?? 0)) & 255] ?? 0) ^ (crc >>> 8);
  return ~crc;
}
