import { posix } from 'node:path';
import { BEYOND_ASCII, nameKey } from '../../core/natural-order.ts';
import type { Report, Rule, ScannedVault } from '../rule.ts';

export const uncitedSource: Rule = {
  id: 'uncited-source',
  level: 'WARN',
  reason:
    'A file in `sources/` that no node cites may be material that you have not covered. A node cites it by a link, ' +
    "or by an entry of `sources` that holds the file's name, or begins with that name less its extension, or with " +
    'the name of its folder. A README, folders of attachments and the figures of a bank are not sources.',
  bad: [{ 'sources/week-1.md': '# Week 1\n', 'kb/heaps.md': '---\nsources: [week-10.md]\n---\n' }],
  good: [
    { 'sources/Week 1.md': '# Week 1\n', 'kb/heaps.md': '---\nsources: [week 1 slide 12]\n---\n' },
    { 'sources/week-1.md': '# Week 1\n', 'kb/heaps.md': 'From [[week-1]].\n' },
  ],
  check,
};

const NO_SOURCE = /^sources\/readme(\.\w+)?$|\/(_?attachments|assets|images|img|media)\/|[._](files|assets)\//i;
/** Chinese and Japanese put no space after a name, so each of their characters is a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+/gu;
const ASCII_WORD = /[a-z\d]+/g;

function check({ files, scans, banks }: ScannedVault): Report[] {
  const sources = files.filter((path) => path.startsWith('sources/') && !NO_SOURCE.test(path));
  if (sources.length === 0) return [];
  const linked = new Set<string | null>();
  const citations = new Set<string>();
  for (const { node, links } of scans) {
    for (const { path } of links) linked.add(path);
    for (const citation of node.fields.sources) citations.add(citation);
  }
  for (const { bank } of banks.questions) for (const { path } of bank?.assets ?? []) linked.add(path);
  const byName = phraseFinder(sources.map((path) => ({ phrase: posix.basename(path), path })));
  const byShortName = phraseFinder(sources.flatMap((path) => shortNames(path).map((phrase) => ({ phrase, path }))));
  const cited = new Set<string[]>();
  for (const citation of citations) {
    const words = wordsOf(citation);
    const named = words.flatMap((_, start) => byName(words, start));
    // `slides/week-1.pdf` cites that one file, not all of `slides/`.
    for (const paths of named.length > 0 ? named : byShortName(words, 0).slice(-1)) cited.add(paths);
  }
  const citedPaths = new Set([...cited].flat());
  return sources
    .filter((path) => !linked.has(path) && !citedPaths.has(path))
    .map((path) => ({
      path,
      line: 1,
      message: `no node cites this source; expected "${posix.basename(path)}" among the sources of some node`,
    }));
}

/** What a citation of the file may begin with. A cited folder, such as a book in chapters, covers its files. */
function shortNames(path: string): string[] {
  const stem = path.replace(/\.[^./]+$/, '');
  const names = [stem, stem.slice('sources/'.length), posix.basename(stem)];
  for (let folder = posix.dirname(path); folder !== 'sources'; folder = posix.dirname(folder)) {
    names.push(folder, posix.basename(folder));
  }
  return names;
}

/** Gives the paths of each phrase that begins at a word, shortest phrase first, in time free of their number. */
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
