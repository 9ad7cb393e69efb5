import { counted } from '../../../core/counted.ts';
import { needsListening } from '../../../markdown/cards/speech.ts';
import type { Topic } from '../../deck.ts';
import { facesOf } from '../../plan/card-text.ts';
import type { Note, NoteType } from './collection.ts';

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
