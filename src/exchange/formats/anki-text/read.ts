import { LstackError } from '../../../core/errors.ts';
import { hasCloze, readClozes } from '../../anki-cloze.ts';
import type { Reading, Source } from '../../format.ts';
import type { ForeignCard, Haul, Media, Skipped } from '../../haul.ts';
import { finished } from '../../html/finish.ts';
import { htmlToMarkdown } from '../../html.ts';
import { deckPath, type Filed, topicsOf } from '../table/decks.ts';
import { type Row, rowsOf, separatorOf } from '../table/rows.ts';
import { hasLostCharacters, LOST_CHARACTERS, tableText, titleOf } from '../table/text.ts';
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
/** A shared deck must not be able to name any file that happens to lie beside it. */
const MEDIA_FILE = /^[^/\\]+\.(?:png|jpe?g|gif|webp|avif|bmp|svg|mp3|wav|ogg|opus|m4a|flac|mp4|webm)$/i;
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
  const files = [...media].flatMap((name) => beside(source, name));
  return finished({ ...topicsOf(filed, titleOf(source)), media: files, skipped, assumed });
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
  if (fields.some((field) => field.includes('::image-occlusion:'))) return 'an image occlusion cannot be shown as text';
  const markdownOf = (html: string): string => {
    const converted = htmlToMarkdown(html);
    for (const name of converted.media) media.add(name);
    return converted.markdown;
  };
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
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('\n', '<br>');
}

/** A text export holds no media, but they may have been copied beside it. */
function beside(source: Source, name: string): Media[] {
  return !MEDIA_FILE.test(name) || source.read(name) === null
    ? []
    : [{ name, bytes: () => source.read(name) ?? new Uint8Array() }];
}
