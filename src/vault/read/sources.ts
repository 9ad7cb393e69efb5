import fs from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../../core/digest.ts';
import { LstackError } from '../../core/errors.ts';
import { nameKey, sortNaturally } from '../../core/natural-order.ts';
import { nearest } from '../../core/suggest.ts';
import { VERSION } from '../../core/version.ts';
import { type Document, refuseTooLong, Unreadable } from '../../documents/document.ts';
import { ifWritable, parseJson, unlessMissing } from '../disk.ts';
import { STATE_FOLDER } from '../guard.ts';
import { writeFile } from '../write/file.ts';
import { readHead, reading } from './files.ts';
import { listMaterial, readMaterial } from './study-material.ts';

const MEGABYTE = 1024 * 1024;
const LARGEST = 100 * MEGABYTE;
const HAS_NO_TEXT = /\.(?:png|jpe?g|gif|webp|svg|bmp|ico|heic|mp[34]|m4a|wav|ogg|mov|mkv|webm|woff2?|ttf|css)$/i;
/** What Office keeps beside an open file, and a browser beside a saved page. */
const BY_PRODUCT = /\/~\$|_files\//;

/** The first line of a source's cache file. The second is its `Document`. */
export interface SourceSummary {
  stamp: string;
  pages: number;
  pages_with_figures: number;
  /** Why it cannot be read. It completes a sentence that begins with the path. */
  problem: string | null;
}

/** The files in `sources/` that may hold text. */
export function listSources(root: string): string[] {
  const paths = listMaterial(root, 'sources').filter((path) => !HAS_NO_TEXT.test(path) && !BY_PRODUCT.test(path));
  return sortNaturally(paths, (path) => path);
}

/** By its path from the vault or from `sources/`, or by its name, in any letter case. */
export function findSource(root: string, written: string): string {
  const paths = listMaterial(root, 'sources');
  const name = nameKey(written.replaceAll('\\', '/').replace(`${root}/`, '').replace(/^\.\//, ''));
  const exact =
    paths.find((path) => path === written) ?? paths.find((path) => [name, `sources/${name}`].includes(nameKey(path)));
  const [found, rival] = exact === undefined ? paths.filter((path) => nameKey(path).endsWith(`/${name}`)) : [exact];
  if (rival !== undefined) throw new LstackError('usage', `${written} could be ${found} or ${rival}. Give the path.`);
  if (found !== undefined) return found;
  const guess = nearest(written, paths);
  const way =
    guess === null ? 'Copy it there; a link that leads out of the vault is not followed.' : `Did you mean ${guess}?`;
  throw new LstackError('not_found', `There is no file ${JSON.stringify(written)} in sources/. ${way}`);
}

/** Null if it has not been read as it is now. */
export function cachedSummary(root: string, path: string): SourceSummary | null {
  const summary = parseJson(unlessMissing(() => readHead(cacheOf(root, path)))?.split('\n', 1)[0] ?? '');
  return isSummary(summary) && summary.stamp === stampOf(root, path) ? summary : null;
}

/** Throws if it cannot be read, with the reason. */
export async function readSource(root: string, path: string): Promise<Document> {
  const refusal = (problem: string): LstackError => new LstackError('unreadable', `${path} ${problem}.`);
  // A note that was adopted as a deck holds answers, and is refused here.
  if (/\.md$/i.test(path)) readMaterial(root, path);
  const known = cachedSummary(root, path);
  if (known?.problem) throw refusal(known.problem);
  const cached = known && parseJson(fs.readFileSync(cacheOf(root, path), 'utf8').split('\n')[1] ?? '');
  if (isDocument(cached)) return cached;
  const stamp = stampOf(root, path);
  const { document, problem } = await extract(root, path);
  const { pages } = document;
  const summary = {
    stamp,
    pages: pages.length,
    pages_with_figures: pages.filter(({ figure }) => figure).length,
    problem,
  };
  ifWritable(() => writeFile(root, cachePath(path), `${JSON.stringify(summary)}\n${JSON.stringify(document)}\n`));
  if (problem !== null) throw refusal(problem);
  return document;
}

/** Of a PDF or of slides. Null if it cannot be read. */
export async function countPages(root: string, path: string): Promise<number | null> {
  const known = cachedSummary(root, path);
  if (known !== null) return known.pages || null;
  const { formatOf } = await import('../../documents/formats.ts');
  try {
    return (await formatOf(path).countPages?.(bytesOf(root, path))) ?? null;
  } catch {
    return null;
  }
}

async function extract(root: string, path: string): Promise<{ document: Document; problem: string | null }> {
  const nothing = { pages: [], outline: [] };
  if (HAS_NO_TEXT.test(path)) return { document: nothing, problem: 'is a picture or a recording. Open it itself' };
  const bytes = bytesOf(root, path);
  const { formatOf } = await import('../../documents/formats.ts');
  try {
    const format = formatOf(path);
    const document = await format.read(bytes);
    refuseTooLong(document.pages.length);
    if (document.pages.some(({ text }) => text.trim() !== '')) return { document, problem: null };
    const scan = 'has no text, so it is probably a scan. Look at its pages, or run text recognition (OCR) on a copy';
    return { document, problem: format.countPages ? scan : 'has no text' };
  } catch (error) {
    const problem =
      error instanceof Unreadable ? error.message : 'is damaged, or is not what its name says. Get a fresh copy';
    return { document: nothing, problem };
  }
}

function bytesOf(root: string, path: string): Buffer {
  return reading(path, () => {
    if (fs.statSync(join(root, path)).size <= LARGEST) return fs.readFileSync(join(root, path));
    throw new LstackError(
      'too_large',
      `${path} is over ${LARGEST / MEGABYTE} MB. Split it, and keep the parts that you need.`,
    );
  });
}

function stampOf(root: string, path: string): string {
  const stats = fs.statSync(join(root, path), { throwIfNoEntry: false });
  return `${VERSION} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}

function cachePath(path: string): string {
  return `${STATE_FOLDER}/sources/${hashOf(path).slice(0, 16)}.jsonl`;
}

function cacheOf(root: string, path: string): string {
  return join(root, cachePath(path));
}

function isSummary(value: unknown): value is SourceSummary {
  return typeof value === 'object' && value !== null && 'stamp' in value && 'pages' in value;
}

function isDocument(value: unknown): value is Document {
  return typeof value === 'object' && value !== null && 'pages' in value && Array.isArray(value.pages);
}
