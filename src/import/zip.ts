import AdmZip from 'adm-zip';

export interface ZipEntry {
  /** In bytes, as the archive declares it. */
  size: number;
  /** Throws if the entry is larger than declared, or fails its checksum. */
  unpack: () => Buffer;
}

/** The entries by name. Nothing is unpacked yet. Throws if the archive is damaged. */
export function zipEntries(zip: Buffer): Map<string, ZipEntry> {
  const entries = new AdmZip(zip, { noSort: true }).getEntries();
  return new Map(entries.map((entry) => [entry.entryName, { size: entry.header.size, unpack: () => entry.getData() }]));
}
