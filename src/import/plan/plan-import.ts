import { createFile } from '../../changes/file-change.ts';
import { idFromTitle } from '../../changes/node/id.ts';
import type { Part } from '../../changes/proposal.ts';
import type { Skipped } from '../../core/model/finding.ts';
import { type ImportRecord, RECORDS_FOLDER } from '../../core/model/import-record.ts';
import type { Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import type { Tree } from '../../core/model/tree.ts';
import { nameKey } from '../../core/natural-order.ts';
import { Owners } from '../../quiz/bank/owners.ts';
import type { Deck } from '../deck.ts';
import type { Reviewed } from '../events.ts';
import type { Reading } from '../format.ts';
import { DuplicateFilter, type Entry, freshOf, holdsProse, proseOf } from './duplicates.ts';
import { incomingOf } from './incoming.ts';
import { Known, MARK_STEP } from './known.ts';
import { BANK_FOLDER, Linker } from './linker.ts';
import { type HashAt, MediaFolder } from './media.ts';
import type { NodeContent } from './node-file.ts';
import { originOf } from './origin.ts';
import { Namer, type Place, placesOf } from './places.ts';
import { needsOf } from './prerequisites.ts';
import { ankiNotesIn, recordAfter, recordChange } from './record.ts';
import { type Incoming, revisionsOf, twinFinder } from './revisions.ts';
import { split } from './split.ts';
import { Updater } from './updater.ts';
import { Writer, type WriterInput } from './writer.ts';

/** The vault that is imported into. */
export interface Target extends Pick<WriterInput, 'style' | 'bytesAt'> {
  tree: Tree;
  bank: readonly Question[];
  hashAt: HashAt;
  into: Node | undefined;
  progress: Reading['progress'];
  recordAt: (path: string) => ImportRecord;
  restore: boolean;
}

export interface ImportPlan {
  /** One file each. */
  parts: Part[];
  reviewed: Reviewed[];
  top: Place | undefined;
  /** Those that are made or added to, in the order of the tree. */
  nodes: Writer['nodes'];
  counts: { nodes: number; cards: number; bank: number; media: number; known: number; updated: number };
  /** What is added, in the source's order. */
  added: Incoming[];
  updates: Updater['done'];
  renames: Updater['renames'];
  /** How many Anki notes the record newly names. */
  ankiNotes: number;
  cardsInBank: number;
  bankFile: string;
  skipped: Skipped[];
}

type Text = Pick<NodeContent, 'prose' | 'properties'>;

/** The files that give the vault what it lacks of a deck. Only a card that its source has mended is replaced. */
export function planImport(deck: Deck, target: Target): ImportPlan {
  const { tree, bank, style, hashAt, into, progress, restore } = target;
  const skipped = [...deck.skipped];
  const known = new Known(tree, bank, style.cardSyntax);
  const { origin, isRelated, title = deck.title } = originOf(deck, known, tree, into);
  const name = idFromTitle(origin.split(MARK_STEP)[0] ?? origin, () => false);
  const namer = new Namer(tree, hashAt, deck.topics, style.settings.layout.home);
  const places = placesOf({ ...deck, title }, { namer, origin, byMark: known.byMark, into });
  const byName = namesOf(places);
  const mediaFolder = new MediaFolder(`assets/${name}`, deck.media, hashAt, skipped);
  const linker = new Linker(mediaFolder, byName);
  const owners = new Owners(tree);
  const incoming = incomingOf(places, { known, linker, owners });
  const all = [...incoming.values()].flat();
  const askable = all.filter(({ faces }) => faces.length > 0);
  const recordFile = `${RECORDS_FOLDER}/${name}.json`;
  // Whoever deleted the whole of an import, and asks for it again, wants all of it.
  const isOutdated = (mark: string): boolean => !known.byMark.has(mark.split(MARK_STEP)[0] ?? mark);
  const record = Object.fromEntries(Object.entries(target.recordAt(recordFile)).filter(([mark]) => !isOutdated(mark)));
  const twinOf = twinFinder(known, name, isRelated);
  const { updates, withheld } = revisionsOf(askable, { known, record, twinOf, isRelated, restore });
  const updater = new Updater(known, { ...target, linker });
  for (const [one, held] of updates) {
    if (!updater.update(one, held))
      withheld.set(one.question, `it cannot take the place of ${held.ids[0]}. Edit that by hand`);
  }
  const duplicates = new DuplicateFilter({ known, linker, owners, skipped, twinOf, withheld });
  const entryOf = new Map(all.map((one) => [one, duplicates.entryOf(one)]));
  const entries = new Map(
    Array.from(incoming, ([place, own]) => [place, own.flatMap((one) => entryOf.get(one) ?? [])]),
  );
  const fresh = freshOf(places, entries, tree, linker, ({ mark }) => !restore && Object.hasOwn(record, mark));
  const needs = needsOf(fresh, byName, tree, skipped);

  const bankFile = freeBankFile(name, hashAt);
  const writer = new Writer({ ...target, linker, bankFile, skipped, updated: updater.texts() });
  const total = [...entries.values()].reduce((sum, { length }) => sum + length, 0);
  let done = 0;
  const write = (place: Place, share: readonly Entry[], text: Text = { prose: '', properties: [] }): void => {
    writer.write(place, share, { ...text, prereqs: [...(needs.get(place) ?? [])] });
    for (const { media, where } of share) mediaFolder.bring(media, where);
    done += share.length;
    progress(done, total);
  };
  for (const [place, own] of entries) {
    const media = new Set<string>();
    const prose = proseOf(place, linker, media);
    const properties = place.topics.map(({ properties = {} }) => linker.properties(properties, media));
    const shares = split(place, own, known, namer);
    if (fresh.has(place)) {
      write(place, shares.find(([part]) => part === place)?.[1] ?? [], { prose, properties });
      mediaFolder.bring(media, place.title);
    } else if (place.existing && !holdsProse(place.existing, prose)) {
      skipped.push({ where: place.title, why: `its text differs from that of ${place.path}, which stays as it is` });
    } else if (place.existing) mediaFolder.fillIn(media, place.title, place.existing.text);
    for (const [part, share] of shares) if (part !== place || !fresh.has(place)) write(part, share);
  }
  for (const { media, where, node } of duplicates.hadMedia)
    mediaFolder.fillIn(media, where, tree.get(node ?? '')?.text);
  for (const { media, to } of updater.done) mediaFolder.bring(media, to.question.where);
  mediaFolder.listUnused();

  const nodes = writer.nodes.filter(({ place }) => !place.existing).length;
  const parts = [...writer.parts(), ...[...mediaFolder.files].map(([path, bytes]) => createFile(path, bytes))];
  const present = places.filter((place) => place.existing || fresh.has(place));
  const mended = new Set(updater.done.map(({ to }) => to));
  const isHeld = (one: Incoming): boolean => Boolean(entryOf.get(one) ?? known.holderOf(one)) || mended.has(one);
  const brought = new Map(present.map((place) => [place.mark, incoming.get(place)?.filter(isHeld) ?? []]));
  const after = recordAfter(record, brought, updater.done);
  const ankiNotes = ankiNotesIn(after) - ankiNotesIn(record);
  const recordPart = parts.length + ankiNotes > 0 ? recordChange(recordFile, target.bytesAt(recordFile), after) : [];
  const updated = updater.done.reduce((sum, { to }) => sum + to.faces.length, 0);
  return {
    parts: [...parts, ...recordPart],
    added: askable.filter((one) => entryOf.get(one)),
    updates: updater.done,
    renames: updater.renames,
    ankiNotes,
    reviewed: reviewedIn(present, duplicates),
    top: places[0],
    nodes: writer.nodes,
    counts: {
      nodes,
      cards: writer.cards,
      bank: writer.items.size,
      media: mediaFolder.files.size,
      known: Math.max(0, duplicates.had - updated),
      updated,
    },
    cardsInBank: writer.cardsInBank,
    bankFile,
    skipped,
  };
}

function namesOf(places: readonly Place[]): Map<string, Place> {
  const named = places.flatMap((place) =>
    place.topics.flatMap(({ name }): [string, Place][] => (name === undefined ? [] : [[nameKey(name), place]])),
  );
  return new Map(named.reverse());
}

/** A bank that is there may be the learner's own, so each import writes a new one. */
function freeBankFile(name: string, hashAt: HashAt): string {
  let file = `${BANK_FOLDER}/${name}.json`;
  for (let number = 2; hashAt(file) !== null; number += 1) file = `${BANK_FOLDER}/${name}.${number}.json`;
  return file;
}

function reviewedIn(places: readonly Place[], { asked }: DuplicateFilter): Reviewed[] {
  return [
    ...asked.flatMap(({ held: { id, node }, ...history }) =>
      node === null ? [] : [{ node, question: id, ...history }],
    ),
    ...places.flatMap(({ id, topics }) =>
      topics.flatMap(({ reviews }) => (reviews ? [{ node: id, question: null, reviews }] : [])),
    ),
  ];
}
