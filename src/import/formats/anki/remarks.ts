import { counted, someOf } from '../../../core/counted.ts';
import { needsListening } from '../../../markdown/cards/speech.ts';
import type { ForeignCard, Topic } from '../../deck.ts';
import { facesOf } from '../../plan/card-text.ts';
import type { Note, NoteType } from './collection.ts';

const PAIRS_NAMED = 10;
const SCRIPT = /<script\b/i;
const TAGS = /\{\{(?:[^{}]*:)?Tags\}\}/;

/** Sentences for the preview, on the cards that may be asked otherwise here than in Anki. */
export function remarksOn(topics: readonly Topic[], kinds: ReadonlyMap<Note['type'], { carried: Note[] }>): string[] {
  const faces = topics.flatMap(({ cards }) => cards.flatMap(facesOf));
  const heard = faces.filter(({ front }) => needsListening(front)).length;
  const spoken = `Only the page can speak, with this device's voices, so the terminal leaves out ${counted(heard, 'listening question')}.`;
  return [
    ...(heard > 0 ? [spoken] : []),
    ...[...kinds].flatMap(([type, { carried }]) => (type ? remarksOnType(type, carried) : [])),
  ];
}

const STYLED = /<[^<>]*\s(?:style|class|color|face|size)\s*=|<(?:big|small)\b/i;

/** Names the notes that ask the same here and want different answers, if styling may tell them apart in Anki. */
export function lookAlikes(cards: readonly { note: Note; card: ForeignCard }[]): string[] {
  const stylingOf = ({ fields }: Note): string => fields.filter((field) => STYLED.test(field)).join();
  if (!cards.some(({ note }) => stylingOf(note) !== '')) return [];
  const asked = new Map<string, { note: Note; back: string }>();
  const pairs = new Set<string>();
  for (const { note, card } of cards) {
    for (const { front, back } of facesOf(card)) {
      const first = asked.get(front);
      if (!first) asked.set(front, { note, back });
      else if (first.back !== back && stylingOf(first.note) !== stylingOf(note))
        pairs.add(`${first.note.id} and ${note.id}`);
    }
  }
  if (pairs.size === 0) return [];
  return [
    `These notes ask the same here and have different answers: ${someOf(
      [...pairs].map((pair) => `notes ${pair}`),
      PAIRS_NAMED,
    )}. If a shade, a font or a size tells them apart in Anki, reword one of each pair.`,
  ];
}

function remarksOnType({ name, templates }: NoteType, notes: readonly Note[]): string[] {
  const html = templates.map(({ front, back }) => front + back).join('');
  const scripted = SCRIPT.test(html) ? notes : notes.filter(({ fields }) => fields.some((one) => SCRIPT.test(one)));
  const tagged = TAGS.test(html) ? notes.filter(({ tags }) => tags.some((tag) => tag.includes('::'))) : [];
  const remark = (some: readonly Note[], what: string): string[] =>
    some.length === 0 ? [] : [`In ${counted(some.length, 'note')} of the type "${name}", ${what}.`];
  return [
    ...remark(scripted, 'Anki runs a script. None runs here, so compare a card with Anki'),
    ...remark(tagged, 'Anki prints nested tags on the card. Here they are only its tags'),
  ];
}
