import { LstackError } from '../../../core/errors.ts';
import { hasCloze, isOcclusion, readClozes } from '../../anki-cloze.ts';
import type { Reading, Source } from '../../format.ts';
import type { ForeignCard, Haul, Skipped } from '../../haul.ts';
import { escapeHtml } from '../../html/entities.ts';
import { finished } from '../../html/finish.ts';
import { markdownGathering } from '../../html.ts';
import { IMAGE, SOUND } from '../../media-types.ts';
import { mediaIn, stemOf } from '../../source-files.ts';
import { deckPath, type Filed, topicsOf } from '../table/decks.ts';
import { type Row, rowsOf, separatorOf } from '../table/rows.ts';
import { hasLostCharacters, LOST_CHARACTERS, tableText } from '../table/text.ts';
import { type Header, HTML, headerOf } from './header.ts';

interface Note {
  where: string;
  guid: string;
  type: string;
  tags: string[];
  /** As HTML. */
  fields: string[];
}

const ROLES = ['guid', 'notetype', 'deck', 'tags'] as const;
/** Anki names its stock note types in the language of its menus. */
const REVERSED = /revers|invers|invertid|umgekehrt|beide richtungen|omgekeerd|обратн|翻转|反转|反向|反転|역방향/i;
const OPTIONAL = /optional|optionnel|facultati|opcional|opzional|optione|выбор|可选|選用|任意|선택/i;
const ANSWER_RULE = /^.*<hr id="?answer"?>/is;

export function readAnkiText(source: Source, { progress, encoding }: Reading): Haul {
  const { text, assumed } = tableText(source, encoding);
  const header = headerOf(text);
  const { values, body } = header;
  const separator = header.separator ?? separatorOf(body);
  const rows = rowsOf(body, separator, header.firstLine);
  if (rows.length === 0) throw new LstackError('unreadable', `${source.name} holds no notes. Export the deck again.`);
  const places = placesOf(header, rows, separator);
  const isHtml = values.has('html') ? values.get('html')?.toLowerCase() === 'true' : HTML.test(body);
  const filed: Filed[] = [];
  const skipped: Skipped[] = [];
  const media = new Set<string>();
  rows.forEach(({ line, cells }, done) => {
    const [guid = '', type, deck, tags] = places.map((place) => cells[place]?.trim());
    const note = {
      where: `line ${line}`,
      guid,
      type: type || (values.get('notetype') ?? ''),
      tags: `${values.get('tags') ?? ''} ${tags ?? ''}`.split(/\s+/).filter(Boolean),
      fields: cells.filter((_, place) => !places.includes(place)).map((field) => (isHtml ? field : asHtml(field))),
    };
    const cards = cardsOf(note, media);
    if (typeof cards === 'string') skipped.push({ where: note.where, why: cards });
    else for (const card of cards) filed.push({ deck: deckPath(deck || (values.get('deck') ?? '')), card });
    if (done % 500 === 0) progress(done, rows.length);
  });
  const files = [...media].filter((name) => isMediaBeside(source, name)).map((name) => mediaIn(source, name));
  return finished({ ...topicsOf(filed, stemOf(source.name)), media: files, skipped, assumed });
}

/** Of each of `ROLES`, from 0; -1 if it has no column. */
function placesOf({ values }: Header, rows: readonly Row[], separator: string): number[] {
  const names = (values.get('columns') ?? '').split(separator).map((name) => name.trim().toLowerCase());
  const [guid = -1, type = -1, deck = -1, tags = -1] = ROLES.map(
    (role) => (Number(values.get(`${role} column`)) || names.indexOf(role) + 1) - 1,
  );
  // Until 2025, an export with no deck column counted the tags' place without the columns before the fields.
  const last = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0) - 1;
  const before = Math.max(guid, type) + 1;
  const isMiscounted = deck < 0 && tags >= before && tags + before === last && !values.has('columns');
  return [guid, type, deck, isMiscounted ? last : tags];
}

/** The cards, or why the note gives none. */
function cardsOf({ where, guid, type, tags, fields }: Note, media: Set<string>): ForeignCard[] | string {
  if (hasLostCharacters(fields)) return LOST_CHARACTERS;
  if (fields.some(isOcclusion)) return 'an image occlusion cannot be shown as text';
  const markdownOf = markdownGathering(media);
  const joined = (some: readonly string[]): string => some.map(markdownOf).filter(Boolean).join('\n');
  const about = { where, ...(guid && { guid }), ...(tags.length > 0 && { tags }) };
  const clozed = fields.findIndex(hasCloze);
  if (clozed >= 0) {
    const clozes = readClozes(fields[clozed] ?? '', joined(fields.toSpliced(clozed, 1)));
    for (const name of clozes.media) media.add(name);
    const own = (numbers: number[]): { guid?: string } =>
      guid && clozes.cards.length > 1 ? { guid: `${guid}:${numbers.join()}` } : {};
    if (clozes.cards.length > 0)
      return clozes.cards.map(({ text, numbers }) => ({ ...about, ...own(numbers), ...text }));
  }
  const [first = '', second = '', ...rest] = fields;
  // The third field of an optionally reversed note only says whether it is.
  const isOptional = REVERSED.test(type) && OPTIONAL.test(type);
  const isTwoWay = isOptional ? Boolean(rest.shift()?.trim()) : REVERSED.test(type);
  const front = markdownOf(first);
  const back = joined([second.replace(ANSWER_RULE, ''), ...rest]);
  if (front === '') return 'its first field is empty';
  if (back === '') return 'only its first field is filled, so it has no answer';
  return [{ ...about, form: isTwoWay ? 'two-way' : 'one-way', front, back }];
}

function asHtml(text: string): string {
  return escapeHtml(text).replaceAll('\n', '<br>');
}

/** A text export holds no media, but they may have been copied beside it. A shared deck may name no other file. */
function isMediaBeside(source: Source, name: string): boolean {
  return !/[/\\]/.test(name) && (IMAGE.test(name) || SOUND.test(name)) && source.read(name) !== null;
}
