import type { Choices, Format, Source } from '../../src/import/format.ts';
import { DEFAULT_CARD_SYNTAX } from '../../src/markdown/cards/syntax.ts';

type Content = string | Uint8Array;

export function fileSource(name: string, content: Content): Source {
  return { ...folderSource(name, { [name]: content }), kind: 'file' };
}

/** As on disk, hidden files can be read but are not listed. */
export function folderSource(name: string, contents: Record<string, Content>): Source {
  const byPath = new Map(Object.entries(contents));
  return {
    name,
    kind: 'folder',
    files: [...byPath.keys()].filter((path) => !/(^|\/)\./.test(path)).sort(),
    read: (file) => {
      const content = byPath.get(file);
      return typeof content === 'string' ? new TextEncoder().encode(content) : (content ?? null);
    },
  };
}

/** Each question as its front, its back and any extra, with a cloze's gaps in brackets. */
export async function questionsIn(format: Format, source: Source, choices: Choices = {}) {
  const deck = await format.read(source, { syntax: DEFAULT_CARD_SYNTAX, progress() {}, ...choices });
  const cards = deck.topics.flatMap((topic) => topic.cards);
  const asked = cards.map((card) => [
    ...(card.form === 'cloze'
      ? [card.pieces.map((piece) => (typeof piece === 'string' ? piece : `[${piece.number} ${piece.answer}]`)).join('')]
      : [card.front, card.back]),
    ...(card.extra ? [card.extra] : []),
  ]);
  const items = deck.topics.flatMap((topic) => topic.items).map(({ item }) => item);
  const said = [...(deck.assumed ?? []), ...deck.skipped.map(({ where, why }) => `${where}: ${why}`)].join('\n');
  return { ...deck, cards, asked, items, said };
}
