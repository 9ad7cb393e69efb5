// @ts-check
// Takes the peak memory of the preview, the apply and the undo of Anki packages that are nearly all pictures.
// It needs 3 GB of free disk.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { Zip, ZipPassThrough } from 'fflate';
import { entriesOf, zstd } from '../test/import/anki/package.mjs';
import { makeEmptyVault } from './make-vault.mjs';
import { lstack, peakMb } from './tools/programs.mjs';
import { inMb, inMs, printHardware, printTable, whole } from './tools/report.mjs';
import { inScratch } from './tools/scratch.mjs';

const PICTURES = [1200, 6000];
const PICTURE_BYTES = 256 * 1024;
const MAX_MB = 512;

/**
 * Writes a package with one card for each picture, a picture at a time.
 * @type {(file: string, count: number) => void}
 */
function writePackage(file, count) {
  const names = Array.from({ length: count }, (_, n) => `slide-${n}.jpg`);
  const notes = names.map((name, n) => ({ fields: [`Slide ${n} <img src="${name}">`, `tissue ${n}`] }));
  const media = Object.fromEntries(names.map((name) => [name, '']));
  const zip = new Zip((_, bytes) => fs.appendFileSync(file, bytes));
  for (const [name, bytes] of Object.entries(entriesOf(notes, { media }))) {
    if (!(bytes instanceof Uint8Array)) continue;
    const entry = new ZipPassThrough(name);
    zip.add(entry);
    entry.push(/^\d+$/.test(name) ? zstd(randomBytes(PICTURE_BYTES)) : bytes, true);
  }
  zip.end();
}

/** @type {(folder: string) => Promise<void>} */
async function measure(folder) {
  const [file, vault] = [join(folder, 'slides.apkg'), join(folder, 'vault')];
  const rows = [];
  for (const count of PICTURES) {
    writePackage(file, count);
    makeEmptyVault(vault);
    for (const args of [['import', file], ['apply'], ['undo']]) {
      const began = performance.now();
      const mb = peakMb(vault, lstack(args));
      rows.push([
        inMb(fs.statSync(file).size / 2 ** 20),
        whole(count),
        String(args[0]),
        inMs(performance.now() - began),
        inMb(mb),
      ]);
      const found = fs.readdirSync(vault, { recursive: true }).filter((path) => String(path).endsWith('.jpg')).length;
      if (mb >= MAX_MB || found !== (args[0] === 'apply' ? count : 0)) process.exitCode = 1;
    }
    for (const path of [file, vault]) fs.rmSync(path, { recursive: true });
  }
  const title = `A package of pictures, which must stay under ${MAX_MB} MB`;
  printTable(title, ['Package', 'Pictures', 'Command', 'Time', 'Peak memory'], rows, 0);
}

printHardware();
await inScratch(measure);
