import { DEFAULT_LAYOUT, hasPathId } from '../../core/model/layout.ts';
import type { Node } from '../../core/model/node.ts';
import type { CardSyntax } from '../cards/syntax.ts';
import { termsOf } from './entries.ts';
import { proseOf } from './prose.ts';

export interface Match {
  /** The lowest-ranked of `PLACES` that had to be searched to find all the words. */
  where: 'id' | 'title' | 'alias' | 'term' | 'text' | 'card' | 'path';
  /** Empty for a card or a term's definition, so that a search spoils no quiz. */
  snippet: string;
}

/** Best first. Each is read only if the ones above leave a word unfound. */
const PLACES: readonly { where: Match['where']; lines: (node: Node, syntax: CardSyntax) => readonly string[] }[] = [
  { where: 'title', lines: ({ title }) => [title] },
  { where: 'id', lines: ({ id }) => [id] },
  { where: 'alias', lines: ({ aliases }) => aliases },
  { where: 'term', lines: (node) => termsOf(node).map(({ term }) => term) },
  { where: 'text', lines: (node, syntax) => proseOf(node, syntax).split('\n') },
  { where: 'card', lines: ({ text, bodyStart }) => [text.slice(bodyStart)] },
  { where: 'path', lines: (node) => [placeOf(node)] },
];

const BEYOND_ASCII = /[^\0-\x7f]+/g;
/** Letters that Unicode does not take apart, and the apostrophe that a phone types. */
const PLAIN: Readonly<Record<string, string>> = {
  ß: 'ss',
  ς: 'σ',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  æ: 'ae',
  œ: 'oe',
  '’': "'",
};
const UNPLAIN = new RegExp(`[\\u0300-\\u036f]|[${Object.keys(PLAIN).join('')}]`, 'g');
/** In characters. */
const SNIPPET = { before: 30, length: 100 };

/** The nodes that have all the words, best first; equally good ones keep their order. */
export function search(nodes: readonly Node[], query: string, syntax: CardSyntax): { node: Node; match: Match }[] {
  const words = folded(query).match(/\S+/g) ?? [];
  const found = nodes.flatMap((node) => {
    const { title, aliases, text, bodyStart } = node;
    const [names, body] = [folded([placeOf(node), title, ...aliases].join('\n')), folded(text.slice(bodyStart))];
    return words.every((word) => names.includes(word) || body.includes(word))
      ? (matchIn(node, words, syntax) ?? [])
      : [];
  });
  return found.sort((a, b) => a.rank - b.rank);
}

function matchIn(
  node: Node,
  words: readonly string[],
  syntax: CardSyntax,
): { node: Node; match: Match; rank: number } | null {
  let missing = words;
  for (const [index, { where, lines }] of PLACES.entries()) {
    const written = lines(node, syntax);
    const plain = folded(written.join('\n'));
    const unfound = missing.filter((word) => !plain.includes(word));
    if (unfound.length === 0) {
      const isWhole = plain === words.join(' ');
      // Id and title rank equally. Within one place, a node ranks higher the more words matched in better places.
      const rank = Math.max(index, 1) + (isWhole ? 0 : missing.length / (words.length + 1));
      return { node, rank, match: { where, snippet: where === 'card' ? '' : snippetOf(written, missing[0] ?? '') } };
    }
    missing = unfound;
  }
  return null;
}

function snippetOf(lines: readonly string[], word: string): string {
  const line = (lines.find((one) => folded(one).includes(word)) ?? '').trim();
  if (line.length <= SNIPPET.length) return line;
  const start = Math.max(0, Math.min(folded(line).indexOf(word) - SNIPPET.before, line.length - SNIPPET.length));
  const end = start + SNIPPET.length;
  const cut = line.slice(start, end).replace(/\p{Cs}/gu, '');
  return `${start > 0 ? '…' : ''}${cut}${end < line.length ? '…' : ''}`;
}

/** Without the home folder and `.md`, which tell no nodes apart. */
function placeOf(node: Node): string {
  return hasPathId(node) ? node.id : node.path.slice(DEFAULT_LAYOUT.home.length + 1, -'.md'.length);
}

/** Without letter case, accents or full-width forms. Composing again keeps Hangul syllables and voiced kana whole. */
function folded(text: string): string {
  return text.toLowerCase().replace(BEYOND_ASCII, (run) =>
    run
      .normalize('NFKD')
      .toLowerCase()
      .replace(UNPLAIN, (letter) => PLAIN[letter] ?? '')
      .normalize('NFC'),
  );
}
