import { BEYOND_ASCII, nameKey } from '../natural-order.ts';
import { basename, dirname } from './paths.ts';

/** What an entry of a node's `sources` points at. */
export interface Cited {
  /** The cited files: several if the citation names a folder, or a name that several files have. */
  paths: string[];
  /** Each cited page, and both ends of a range. Empty unless exactly one file is cited. */
  pages: number[];
}

/** Chinese and Japanese put no space after a name, so each of their characters is a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+/gu;
const ASCII_WORD = /[a-z\d]+/g;

const PAGES =
  /(?:#page=|(?<![a-z])(?:pp?|pg|pages?|slides?)\.? ?|第 ?(?=[\d ,、–-]+[页张]))(\d+(?: ?[,、–-] ?\d+)*)(?![\w-]*\.[a-z]{2,4}\b|\d)/gi;

/** Reads citations such as `week-1.pdf p. 3`, `[[week-1.pdf#page=3]]` and `week 1 slides 4-6` against the files in `sources/`. */
export function citationReader(sources: readonly string[]): (citation: string) => Cited {
  const byName = phraseFinder(sources.map((path) => ({ phrase: basename(path), path })));
  const byShortName = phraseFinder(sources.flatMap((path) => shortNames(path).map((phrase) => ({ phrase, path }))));
  const pathsOf = (citation: string): string[] => {
    const words = wordsOf(citation);
    const named = words.flatMap((_, start) => byName(words, start));
    // `slides/week-1.pdf` cites that one file, not all of `slides/`.
    return [...new Set(named.length > 0 ? named.flat() : byShortName(words, 0).at(-1))];
  };
  return (citation) => {
    const paths = pathsOf(citation);
    const place = [...citation.matchAll(PAGES)].at(-1);
    if (place === undefined) return { paths, pages: [] };
    const spelt = ` ${wordsOf(citation).join(' ')} `;
    const isSpelt = (path: string): boolean => spelt.includes(` ${wordsOf(path.slice('sources/'.length)).join(' ')} `);
    // Where two files fit, as `a/notes.pdf` and `notes.pdf` do, take the longest name that the citation spells out.
    const [file] = paths.length === 1 ? paths : paths.filter(isSpelt).sort((a, b) => b.length - a.length);
    // In `slides 3`, the number may be part of the file's name.
    const isPage = file !== undefined && pathsOf(citation.replace(place[0], ' ')).includes(file);
    return isPage ? { paths: [file], pages: (place[1]?.match(/\d+/g) ?? []).map(Number) } : { paths, pages: [] };
  };
}

/** What a citation of the file may begin with. A cited folder, such as a book in chapters, covers its files. */
function shortNames(path: string): string[] {
  const stem = path.replace(/\.[^./]+$/, '');
  const names = [stem, stem.slice('sources/'.length), basename(stem)];
  for (let folder = dirname(path); folder !== 'sources'; folder = dirname(folder)) {
    names.push(folder, basename(folder));
  }
  return names;
}

/** Finds the phrases that begin at each word, shortest first, and gives their paths. More phrases take no longer. */
function phraseFinder(phrases: { phrase: string; path: string }[]): (words: string[], start: number) => string[][] {
  const byRun = new Map<string, string[]>();
  for (const { phrase, path } of phrases) {
    let run = '';
    for (const word of wordsOf(phrase)) {
      run += ` ${word}`;
      if (!byRun.has(run)) byRun.set(run, []);
    }
    byRun.get(run)?.push(path);
  }
  return (words, start) => {
    const found: string[][] = [];
    let run = '';
    for (let at = start; at < words.length; at += 1) {
      run += ` ${words[at]}`;
      const paths = byRun.get(run);
      if (!paths) break;
      if (paths.length > 0) found.push(paths);
    }
    return found;
  };
}

/** `WORD` takes some ten milliseconds to compile, which most vaults can spare. */
function wordsOf(text: string): string[] {
  return nameKey(text).match(BEYOND_ASCII.test(text) ? WORD : ASCII_WORD) ?? [];
}
