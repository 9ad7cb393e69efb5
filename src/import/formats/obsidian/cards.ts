import type { Card } from '../../../core/model/card.ts';
import { daysBetween } from '../../../core/model/day.ts';
import { type Body, headingsOf, sectionsNamed, sectionsOf } from '../../../markdown/body/sections.ts';
import { addContexts } from '../../../markdown/cards/context.ts';
import type { WrittenCard } from '../../../markdown/cards/sides.ts';
import type { CardSyntax } from '../../../markdown/cards/syntax.ts';
import { tagsIn } from '../../../markdown/cards/tags-comment.ts';
import { itemLeft, parseWholeNote } from '../../../markdown/cards/whole-note.ts';
import { nextLineStart } from '../../../markdown/lines.ts';
import type { ForeignQuestion } from '../../choice.ts';
import type { ForeignCard, Schedule } from '../../deck.ts';
import { facesOf } from '../../plan/card-text.ts';
import { stemOf } from '../../source-files.ts';
import { clozesOf, withoutMarks } from './cloze.ts';
import { contextOf, neededHeadings, withContextInFront } from './context.ts';
import { type OtherFormCards, otherForms } from './forms/forms.ts';
import { BUILT_IN, PROPERTY } from './forms/tagged.ts';
import { blockCards, withoutFillers } from './to-anki/blocks.ts';
import type { ToAnkiSettings } from './to-anki/settings.ts';

export interface GatheredCards extends Pick<OtherFormCards, 'ticked' | 'asking'> {
  questions: ForeignQuestion[];
  /** How many schedule comments gave a card its due day. */
  scheduled: number;
  /** The body without the cards. */
  rest: string;
  /** Warnings about lines that look like cards but cannot be read as any. */
  remarks: string[];
  /** The Obsidian_to_Anki note types whose question and answer were guessed. */
  ownTypes: string[];
}

export interface NoteReading {
  syntax: CardSyntax;
  headings: boolean;
  isLogseq: boolean;
  toAnki: ToAnkiSettings;
}

/** Takes the cards out of a whole note. A cloze also stays, as plain prose, unless it stood under Cards. */
export function gatherCards(file: string, note: Body, reading: NoteReading): GatheredCards {
  const { found, rest, remarks, ownTypes } = blockCards(file, note, reading.toAnki);
  const outside = cardsOutsideBlocks(file, { ...note, text: rest }, reading);
  // Earlier releases knew no blocks, and took a `Back:` or a `::` in one for a card of another form.
  const misread = new Map(
    (found.length > 0 ? cardsOutsideBlocks(file, note, reading).questions : []).map((one) => [lineOf(one), one]),
  );
  const inBlocks = found.map(({ line, lastLine, card }) => {
    const within = Array.from({ length: lastLine - line + 1 }, (_, at) => misread.get(line + at));
    return { ...card, former: within.find((one) => one !== undefined && 'form' in one) };
  });
  const questions = [...outside.questions, ...inBlocks].sort((a, b) => lineOf(a) - lineOf(b));
  return {
    ...outside,
    questions,
    rest: withoutFillers(outside.rest),
    ownTypes,
    remarks: [...remarks, ...outside.remarks],
  };
}

function lineOf({ where }: ForeignQuestion): number {
  return Number(where.slice(where.lastIndexOf(' ')));
}

function cardsOutsideBlocks(
  file: string,
  note: Body,
  { syntax, isLogseq, ...reading }: NoteReading,
): Omit<GatheredCards, 'ownTypes'> {
  const others = otherForms(file, note, syntax, reading.headings);
  const text = others.rest;
  const headings = headingsOf(note.text, note.bodyStart);
  const cardSections = sectionsNamed(sectionsOf(note), 'Cards');
  const { written, problems } = parseWholeNote({ ...note, text: isLogseq ? withoutProperties(text) : text }, syntax);
  const needed = neededHeadings(written, headings);
  const found = others.found.map((one) => ({ ...one, cards: 'form' in one.question ? facesOf(one.question) : [] }));
  const placed = [...written, ...found].sort((a, b) => a.start - b.start);
  addContexts(note, placed);
  const [title, ...more] = headings.filter(({ level }) => level === 1);
  const titles = [stemOf(file), ...(title && more.length === 0 ? [title.words] : [])];
  const questions = placed.flatMap((one): ForeignQuestion[] => {
    const context = contextOf(one, titles);
    if ('question' in one) {
      const { question } = one;
      return ['item' in question || question.form === 'two-way' ? question : withContextInFront(question, context)];
    }
    return foreignCards(one, file).map((card) => {
      const bare = withContextInFront(card, needed.get(one) ?? '');
      return context === '' || card.form === 'two-way' ? bare : { ...withContextInFront(card, context), bare };
    });
  });
  let rest = '';
  let at = note.bodyStart;
  for (const card of written) {
    const { start, end, group } = card;
    // A card in a comment can lie within another.
    if (start < at) continue;
    const stays =
      group.form === 'cloze' && !cardSections.some((section) => section.start <= start && start < section.end);
    const left = stays ? withoutMarks(text.slice(start, end), group.rows, syntax) : itemLeft(text, card);
    rest += text.slice(at, start) + deckTagsBefore(text, card) + (left === '' ? '' : `${left}\n`);
    at = text[end] === '\n' ? end + 1 : end;
    if (group.form !== 'inline') at = afterEndMarker(text, at, syntax);
  }
  rest += text.slice(at);
  if (isLogseq) rest = rest.replace(new RegExp(`${BUILT_IN.source}\n?`, 'gm'), '');
  const broken = problems.filter(({ rule }) => rule === 'broken-card');
  const remarks = [...others.remarks, ...broken.map(({ line, message }) => `line ${line}: ${message}`)];
  const scheduled = written.filter((card) => card.cards.some(({ pluginReview }) => pluginReview)).length;
  return { questions, scheduled, rest, remarks, ticked: others.ticked, asking: others.asking };
}

/** Masks the `::` of Logseq's properties, so that they are not read as cards. No offset moves. */
function withoutProperties(text: string): string {
  return text.replace(/^.*::(?: .*)?$/gm, (line) => (PROPERTY.test(line) ? line.replaceAll('::', '..') : line));
}

function foreignCards({ group, cards, line, blockId }: WrittenCard, file: string): ForeignCard[] {
  const tags = group.rows.flatMap((row) => tagsIn(row.tags ?? '').added);
  const about = (index: number): Pick<ForeignCard, 'where' | 'guid' | 'isGuidLocal' | 'tags'> => ({
    ...(tags.length > 0 && { tags }),
    where: `${file}, line ${line}`,
    ...(blockId !== null && { guid: `${stemOf(file)}#^${blockId} ${index}`, isGuidLocal: true }),
  });
  if (group.form === 'cloze') {
    return clozesOf(group.rows).map((pieces, index, all) => {
      const own = all.length === 1 ? cards : cards.slice(index, index + 1);
      return { ...about(index), form: 'cloze', pieces, ...schedulesOf(own, (at) => at + 1) };
    });
  }
  const [forward, reverse] = cards;
  if (forward === undefined) return [];
  const front = forward.front.replace(/^#{1,6} +/, '');
  const schedules = schedulesOf(cards, (at) => (at === 0 ? undefined : 'reverse'));
  return [{ ...about(0), form: reverse ? 'two-way' : 'one-way', front, back: forward.back, ...schedules }];
}

function schedulesOf(cards: readonly Card[], sideAt: (at: number) => Schedule['side']): Pick<ForeignCard, 'schedules'> {
  const schedules = cards.flatMap(({ pluginReview }, at): Schedule[] => {
    if (pluginReview === undefined) return [];
    const { day, due, stability, difficulty, lapses = 0, missed } = pluginReview;
    const schedule = { side: sideAt(at), ratings: [], due, interval: daysBetween(day, due), suspended: false };
    if (difficulty === undefined) return [schedule];
    return [{ ...schedule, memory: { stability, difficulty, lapses, last: day, ...(missed && { missed }) } }];
  });
  return schedules.length > 0 ? { schedules } : {};
}

/** The deck tags that the parser took off a card, as a line for the note's tags. */
function deckTagsBefore(text: string, { group, start, end }: WrittenCard): string {
  const tags = /^(?:#[^\s#]+[ \t]+)+/.exec(text.slice(start, end))?.[0];
  return tags === undefined || group.form === 'cloze' || group.rows[0]?.text.startsWith('#') ? '' : `${tags}\n`;
}

function afterEndMarker(text: string, at: number, { endMarker }: CardSyntax): number {
  if (endMarker === '') return at;
  let start = at;
  while (/\s/.test(text.charAt(start))) start++;
  const next = nextLineStart(text, start);
  // The marker's line end stays, to keep the text above and below it apart.
  return text.slice(start, next).trim() === endMarker ? start + endMarker.length : at;
}
