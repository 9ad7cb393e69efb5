import { dataUriToBuffer } from 'data-uri-to-buffer';
import { hashOf } from '../../core/digest.ts';
import { type Deck, type ForeignCard, type Media, mediaLink } from '../deck.ts';

const EMBEDDED = /(?<=\]\()data:(?:image|audio|video)\/(?:x-)?([a-z\d]{1,8})[^,()\s]*,[^()\s]*(?=\))/gi;
const EXTENSIONS: Readonly<Record<string, string>> = { jpeg: 'jpg', mpeg: 'mp3' };
/** Marks the edges of a blank. `htmlToMarkdown` removes this character from all text. */
const BLANK = '\uFDD2';

/** The last step for cards that were HTML, once their fields are joined. A pasted picture becomes one of the media. */
export function finishHtmlDeck(deck: Deck): Deck {
  const pasted = new Map<string, Media>();
  const lifted = (markdown: string): string =>
    markdown.replace(EMBEDDED, (url, type: string) => {
      const bytes = new Uint8Array(dataUriToBuffer(url).buffer);
      const hash = hashOf(bytes).slice(0, 16);
      const name = `pasted-${hash}.${EXTENSIONS[type.toLowerCase()] ?? type.toLowerCase()}`;
      pasted.set(name, { name, bytes: () => bytes });
      return mediaLink(name);
    });
  const finish = (markdown: string): string => withBlocksEnded(lifted(markdown));
  const topics = deck.topics.map((topic) => ({
    ...topic,
    ...(topic.prose && { prose: finish(topic.prose) }),
    cards: topic.cards.map((card) => changed(card, finish)),
  }));
  return { ...deck, topics, media: [...deck.media, ...pasted.values()] };
}

/** Applies `change` to a card's text. A cloze is changed as one text, since a list can run across its blanks. */
function changed(card: ForeignCard, change: (markdown: string) => string): ForeignCard {
  const extra = card.extra && { extra: change(card.extra) };
  if (card.form !== 'cloze') return { ...card, front: change(card.front), back: change(card.back), ...extra };
  const whole = card.pieces.map((piece) => (typeof piece === 'string' ? piece : BLANK + piece.answer + BLANK));
  const blanks = card.pieces.filter((piece) => typeof piece !== 'string');
  const pieces = change(whole.join(''))
    .split(BLANK)
    .map((text, index) => {
      const blank = index % 2 === 1 ? blanks[(index - 1) / 2] : undefined;
      return blank ? { ...blank, answer: text } : text;
    });
  return { ...card, pieces: pieces.filter((piece) => piece !== ''), ...extra };
}

const ITEM = /^( *)(?:[-+*]|(\d{1,9}[.)])) /;
const FENCE = /^ *(`{3,})/;

/**
 * Markdown reads a line straight after a list or a quote as more of it, and the blank line that would part them ends
 * a card. So such a list is written as plain lines, and such a quote gets an empty last line.
 */
function withBlocksEnded(markdown: string): string {
  if (!markdown.includes('\n')) return markdown;
  const lines: string[] = [];
  let listStart: number | null = null;
  let fence: string | null = null;
  for (const line of markdown.split('\n')) {
    const mark = FENCE.exec(line)?.[1];
    if (fence !== null || mark !== undefined) {
      if (fence === null) fence = mark ?? null;
      else if (line.trim() === fence) fence = null;
      listStart = null;
    } else if (ITEM.test(line)) listStart ??= lines.length;
    else if (line === '' || line.startsWith('>')) listStart = null;
    else if (!line.startsWith(' ')) {
      if (listStart !== null) for (const item of lines.splice(listStart)) lines.push(plain(item));
      else if (/^>./.test(lines.at(-1) ?? '')) lines.push('>');
      listStart = null;
    }
    lines.push(line);
  }
  return lines.join('\n');
}

/** Turns a list item into plain text. A no-break space after its number keeps Markdown from reading a list. */
function plain(line: string): string {
  return line.replace(ITEM, (_, indent: string, number?: string) =>
    number === undefined ? `${indent}${indent === '' ? '•' : '◦'} ` : `${indent}${number}\u00A0`,
  );
}
