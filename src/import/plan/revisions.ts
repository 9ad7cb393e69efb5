import { hashText } from '../../core/hash.ts';
import { listAt } from '../../core/list-at.ts';
import type { ImportRecord, Recorded } from '../../core/model/import-record.ts';
import { correctionBetween, wordingOfSides } from '../../lint/likeness.ts';
import type { ForeignQuestion } from '../choice.ts';
import { cardKey, type Held, type Known, plain, type Worded } from './known.ts';
import { BANK_FOLDER } from './linker.ts';

/** One of the source's questions, in the terms in which the vault's are compared. */
export interface Incoming extends Worded {
  question: ForeignQuestion;
  /** Of its topic. */
  mark: string;
  /** The block id that it has in the vault, or its id in the bank. */
  id: string | undefined;
}

export interface Revisions {
  /** What the source has mended, and the card or item that it replaces. */
  updates: Map<Incoming, Held>;
  /** Why each of these is not added, if the vault lacks it. */
  withheld: Map<ForeignQuestion, string>;
}

interface Earlier {
  known: Known;
  record: ImportRecord;
  twinOf: (one: Incoming) => Held | undefined;
  isRelated: boolean;
  /** The source wins over the learner's edits and deletions. */
  restore: boolean;
}

export const RESTORE = 'To take it as the source has it, give --restore';
/** More cards than this with one answer, such as "der", are not told apart by it. */
const MOST_WITH_ONE_ANSWER = 50;

export function recordOf(one: Worded): Pick<Recorded, 'text' | 'front'> {
  const keys = one.faces.map(({ front, back }) => cardKey(front, back));
  return { text: hashText([...keys, plain(one.extra)].join('\n')), front: hashText(plain(one.faces[0]?.front ?? '')) };
}

/** The record tells who changed a card: one that is still as it was imported is the source's to mend. */
export function revisionsOf(incoming: readonly Incoming[], earlier: Earlier): Revisions {
  const { known, record, twinOf, isRelated, restore } = earlier;
  const entries = Object.entries(record).flatMap(([mark, some]) => some.map((entry) => ({ ...entry, mark })));
  const imported = new Set(entries.map(({ text }) => text));
  const texts = new Map(incoming.map((one) => [one, recordOf(one)]));
  const inSource = new Set([...texts.values()].map(({ text }) => text));
  const superseded = new Set(
    entries.filter(({ text }) => !inSource.has(text)).map(({ id, mark, front }) => id ?? mark + front),
  );
  const holders = new Map(incoming.map((one) => [one, known.holderOf(one)]));
  const taken = new Set(holders.values());
  const likest = likenessAmong(known, taken);
  const revisions: Revisions = { updates: new Map(), withheld: new Map() };
  for (const [one, { text, front }] of texts) {
    const holder = holders.get(one);
    const wasImported = imported.has(text);
    const withhold = (why: string): void => void revisions.withheld.set(one.question, `${why}. ${RESTORE}`);
    if (wasImported && !restore) {
      withhold('you deleted or reworded it after an earlier import');
      continue;
    }
    const named = holder ? undefined : twinOf(one);
    const twin = holder ?? (named ? (taken.has(named) ? undefined : named) : likest(one));
    const isSuperseded = superseded.has(one.id ?? one.mark + front);
    if (twin === undefined) {
      if (isSuperseded && !restore) withhold('you deleted or reworded an earlier wording of it');
      continue;
    }
    const held = recordOf(twin);
    const isUntouched = imported.has(held.text) && !inSource.has(held.text);
    if (holder) {
      const lacksExtra = twin.extra === '' && twin.mark === one.mark;
      if (one.extra !== '' && held.text !== text && (isUntouched || lacksExtra)) revisions.updates.set(one, twin);
    } else if (restore || isUntouched) revisions.updates.set(one, twin);
    else if (isSuperseded || (entries.length === 0 && isRelated && held.front === front)) {
      withhold(`it differs from ${twin.ids[0]}, which stays as it is`);
    } else continue;
    taken.add(twin);
  }
  // Another file of the same name can ask a few of the same words, and mean something else.
  if (!isRelated && revisions.updates.size * 2 < incoming.length) {
    for (const [one] of revisions.updates) if (!twinOf(one)) revisions.updates.delete(one);
  }
  return revisions;
}

/** Finds the card of the same topic that a question corrects, among those that are not taken. */
function likenessAmong(known: Known, taken: ReadonlySet<Held | undefined>): (one: Incoming) => Held | undefined {
  const bySide = new Map<string, Held[]>();
  const keysOf = ({ faces, mark }: Held | Incoming, side: 'front' | 'back'): string[] =>
    faces.map((face) => `${mark}\n${side}\n${plain(side === 'front' ? partsOf(face.front).stem : face.back)}`);
  for (const held of known.all) {
    if (held.mark === undefined || taken.has(held)) continue;
    for (const key of new Set([...keysOf(held, 'front'), ...keysOf(held, 'back')])) listAt(bySide, key).push(held);
  }
  const wordingOf = ({ faces: [face] }: Worded): ReturnType<typeof wordingOfSides> =>
    wordingOfSides(face?.front ?? '', face?.back ?? '');
  return (one) => {
    const sharing = (side: 'front' | 'back'): Held[] =>
      keysOf(one, side)
        .flatMap((key) => bySide.get(key) ?? [])
        // Two ids are two notes, however alike.
        .filter((held) => !taken.has(held) && (one.id === undefined || held.id === undefined));
    const alike = sharing('back');
    const isCorrected = (held: Held): boolean =>
      withoutLead(held) === withoutLead(one) ||
      correctionBetween(wordingOf(held), wordingOf(one), alike.length > 1) !== null;
    const { options } = partsOf(one.faces[0]?.front ?? '');
    // Many questions have a stem such as "Which is true?".
    const sharesAnOption = ({ faces: [face] }: Held): boolean =>
      options.length === 0 || partsOf(face?.front ?? '').options.some((option) => options.includes(option));
    return (
      sharing('front').find(sharesAnOption) ??
      (alike.length > MOST_WITH_ONE_ANSWER ? undefined : alike.find(isCorrected))
    );
  };
}

const OPTION = /^[A-H]\. /;

function partsOf(front: string): { stem: string; options: string[] } {
  const lines = front.split('\n');
  const options = lines.filter((line) => OPTION.test(line)).map((line) => line.replace(OPTION, ''));
  return { stem: lines.filter((line) => !OPTION.test(line)).join('\n'), options };
}

/** Its question without the heading in front, which its source may have renamed. */
function withoutLead({ faces: [face] }: Worded): string {
  return plain(face?.front.replace(/^[^\n]*?:\s/, '') ?? '');
}

/** An id shorter than this may well be another deck's too. */
const GLOBAL_ID_LENGTH = 8;

/** If the vault holds some of this source, even an id such as "3" means the same question. */
export function twinFinder(known: Known, name: string, isRelated: boolean): (one: Incoming) => Held | undefined {
  const isOwn = ({ at }: Held): boolean =>
    'file' in at && at.file.replace(/(?:\.\d+)?\.json$/, '') === `${BANK_FOLDER}/${name}`;
  const items = new Map(known.all.filter(isOwn).map((held) => [held.id, held]));
  return ({ id, question }) => {
    if (id === undefined) return undefined;
    if ('item' in question) return isRelated ? items.get(id) : undefined;
    return isRelated || (question.guid ?? '').length >= GLOBAL_ID_LENGTH ? known.byBlockId.get(id) : undefined;
  };
}
