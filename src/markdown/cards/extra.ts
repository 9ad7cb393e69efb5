import type { CardSyntax } from '../card-syntax.ts';
import type { WrittenCard } from './sides.ts';

const QUOTE = /\s*\n((?:>.*(?:\r?\n|$))+)/y;
const BLANK = /\s*/y;

/** Gives each cloze the quote that stands under it, unless that is a callout or holds a card. */
export function addExtras(text: string, written: readonly WrittenCard[], { endMarker }: CardSyntax): void {
  written.forEach(({ cloze, cards, end }, at) => {
    if (cloze === null) return;
    BLANK.lastIndex = end;
    BLANK.test(text);
    const hasMarker = endMarker !== '' && text.startsWith(endMarker, BLANK.lastIndex);
    QUOTE.lastIndex = hasMarker ? BLANK.lastIndex + endMarker.length : end;
    const quote = QUOTE.exec(text)?.[1];
    if (quote === undefined || (written[at + 1]?.start ?? text.length) < QUOTE.lastIndex) return;
    const extra = quote.replace(/^> ?|\r/gm, '').trim();
    if (extra !== '' && !extra.startsWith('[!')) for (const card of cards) card.extra = extra;
  });
}
