import { type Clozes, readClozes, withClozesFilled } from '../../anki-cloze.ts';
import { escapeHtml } from '../../html/entities.ts';
import { htmlToMarkdown } from '../../html.ts';
import type { AnkiCard, Note } from './collection.ts';
import type { Layout } from './layout.ts';
import { type Filling, filtered, isEmpty, render } from './template.ts';

export interface Sides {
  front: string;
  back: string;
  media: string[];
}

const ANSWER_RULE = /<hr\b[^<>]*\bid\s*=\s*["']?answer\b[^<>]*>/i;
const SPEECH = /\[\/?anki:tts[^[\]]*\]/g;

/** The front is empty if no field shows on it, whatever its template adds. */
export function sidesOf(note: Note, card: AnkiCard, layout: Layout): Sides {
  const filling = fillingOf(note, [card], layout);
  if (!layout.asks.some((field) => filling.shows(field, true))) return { front: '', back: '', media: [] };
  const front = htmlToMarkdown(render(layout.front, filling).replace(SPEECH, ''));
  const [before = '', ...after] = render(layout.back, filling).replace(SPEECH, '').split(ANSWER_RULE);
  const above = htmlToMarkdown(before);
  const below = htmlToMarkdown(after.join('<br>'));
  const repeatsFront = above.markdown.startsWith(`${front.markdown}\n`) && layout.repeatsFront;
  const rest = repeatsFront ? above.markdown.slice(front.markdown.length) : above.markdown;
  const back = after.length > 0 && below.markdown ? `${unrepeated(rest, front.markdown)}\n${below.markdown}` : rest;
  return { front: front.markdown, back: back.trim(), media: [...front.media, ...above.media, ...below.media] };
}

export function clozesOf(note: Note, cards: readonly AnkiCard[], layout: Layout): Clozes {
  const filling = fillingOf(note, cards, layout);
  const numbers = cards.map(({ ord }) => ord + 1);
  const isAsked = (html: string): boolean => numbers.some((n) => new RegExp(`\\{\\{c(?:\\d+,)*0*${n}[:,]`).test(html));
  const front = render(layout.front, {
    ...filling,
    slot: (slot) => {
      const html = filling.slot(slot);
      if (!slot.filters.includes('cloze')) return withClozesFilled(html);
      return isAsked(html) ? html : '';
    },
  });
  const aside: Filling = {
    ...filling,
    slot: (slot) => (layout.clozes.includes(slot.field) ? '<br>' : withClozesFilled(filling.slot(slot))),
  };
  const around = htmlToMarkdown(render(layout.front, aside).replace(SPEECH, ''));
  const back = htmlToMarkdown(render(layout.back, aside).replace(SPEECH, ''));
  const extra = unrepeated(back.markdown, around.markdown);
  const clozes = readClozes(front.replace(SPEECH, ''), extra, (number) => numbers.includes(number));
  return { ...clozes, media: [...clozes.media, ...back.media] };
}

/** Without the lines at its start and its end that the front shows already. */
function unrepeated(markdown: string, front: string): string {
  if (markdown === '' || front === '') return markdown;
  if (markdown === front) return '';
  const known = new Set(front.split('\n'));
  const isNew = (line: string): boolean => !known.has(line) || /^(?:```|\|)/.test(line);
  const lines = markdown.split('\n');
  return lines.slice(lines.findIndex(isNew), lines.findLastIndex(isNew) + 1).join('\n');
}

function fillingOf(note: Note, cards: readonly AnkiCard[], layout: Layout): Filling {
  const path = cards[0]?.deck.path ?? [];
  const special = new Map([
    // Nested tags file a note, and go to its node. On a front they run to many lines and give the answer away.
    ['Tags', note.tags.filter((tag) => !tag.includes('::')).join(' ')],
    ['Type', note.type?.name],
    ['Deck', path.join(' › ')],
    ['Subdeck', path.at(-1)],
    ['Card', layout.name],
  ]);
  const htmlOf = (field: string): string => {
    const index = note.type?.fields.indexOf(field) ?? -1;
    if (index >= 0) return note.fields[index] ?? '';
    return escapeHtml(special.get(field) ?? '');
  };
  return {
    slot: ({ field, filters }) => filtered(htmlOf(field), filters),
    shows: (field, wanted) => wanted === (!isEmpty(htmlOf(field)) || cards.some(({ ord }) => field === `c${ord + 1}`)),
  };
}
