// The tags of the cards that an earlier import brought. The record tells the source's changes from the learner's.
import type { CardNote } from '../../changes/node/card-note.ts';
import { readCardNote } from '../../changes/node/card-note.ts';
import { tagsOf, withTags } from '../../changes/node/card-tags.ts';
import { LstackError } from '../../core/errors.ts';
import { groupBy } from '../../core/list-at.ts';
import type { Skipped } from '../../core/model/finding.ts';
import type { Recorded } from '../../core/model/import-record.ts';
import type { Node } from '../../core/model/node.ts';
import { withoutTags } from '../../core/model/tags.ts';
import type { WrittenCard } from '../../markdown/cards/sides.ts';
import { isDeckTag } from '../../markdown/cards/syntax.ts';
import { setProperties } from '../../markdown/frontmatter/edit.ts';
import { textsOf } from '../../quiz/questions/item.ts';
import type { Classified } from './classify.ts';
import { hashesOf } from './content.ts';
import type { ExistingCard } from './existing-cards.ts';
import { validTags } from './node-file.ts';
import type { PreviousImport } from './previous-import.ts';
import type { SourceCard } from './source-cards.ts';
import type { Updater } from './updater.ts';

interface Tagging {
  source: SourceCard;
  /** The card's node, and its index among the written cards there. */
  node: Node;
  place: number;
  tags: readonly string[];
  /** The source's tags at the last import. Undefined if that import merged them over the file, or there was none. */
  before: readonly string[] | undefined;
}

interface RetagInput {
  previous: PreviousImport;
  updater: Updater;
  skipped: Skipped[];
  restore: boolean;
}

/** Gives cards the tags that the source has added, and takes those that it has dropped. Returns how many changed. */
export function retag(cards: readonly Classified[], { previous, updater, skipped, restore }: RetagInput): number {
  let changed = 0;
  for (const [node, own] of groupBy(taggingsOf(cards, previous), ({ node }) => node)) {
    const needed = own.filter(({ tags, before = [] }) => restore || tags.join(' ') !== before.join(' '));
    if (needed.length === 0) continue;
    const old = updater.noteOf(node);
    try {
      const note = withoutMergedTags(node, old, needed);
      const wanted = needed.flatMap(({ place, tags, before = [] }): [WrittenCard, string[]][] => {
        const [card, was] = [note.written[place], old.written[place]];
        if (!card || !was) return [];
        const refused = withoutTags(was.noteTags, tagsOf(was));
        const isWanted = (tag: string): boolean => withoutTags(validTags([tag]), refused).length > 0;
        const gained = restore ? tags : withoutTags(tags, before).filter((tag) => !refused.length || isWanted(tag));
        return [[card, [...withoutTags(tagsOf(card), withoutTags(before, tags)), ...gained]]];
      });
      const after = withTags(note, new Map(wanted));
      if (after.text === old.text) continue;
      updater.keep(after);
      const touched = needed.filter(({ place }) => sourceAt(after, place) !== sourceAt(old, place));
      changed += touched.reduce((sum, { source }) => sum + source.faces.length, 0);
    } catch (error) {
      if (!(error instanceof LstackError)) throw error;
      skipped.push({ where: `the tags in ${node.path}`, why: error.message });
    }
  }
  return changed;
}

function sourceAt({ text, written }: CardNote, place: number): string {
  return text.slice(written[place]?.start, written[place]?.end);
}

function taggingsOf(cards: readonly Classified[], previous: PreviousImport): Tagging[] {
  const entries = Object.values(previous.record).flat();
  const byId = new Map<string | undefined, Recorded>(entries.map((entry) => [entry.id, entry]));
  const byText = new Map(entries.map((entry) => [entry.text, entry]));
  const taggings = new Map<ExistingCard, Tagging>();
  for (const match of cards) {
    const { card: source, copies, counterpart } = match;
    const old = 'old' in match ? match.old : match.kind === 'known' ? copies[0]?.card : counterpart?.card;
    const tags = 'form' in source.question ? source.question.tags : undefined;
    if (match.kind === 'new' || !old || !tags || !('node' in old.at) || !previous.cards.has(old)) continue;
    // Of a source's duplicates, the vault holds the one whose id it has, or else the first.
    if (taggings.has(old) && (old.id === undefined || old.id !== source.id)) continue;
    const recorded = (old.id && byId.get(old.id)) || (byText.get(source.hashes.text) ?? byText.get(hashesOf(old).text));
    taggings.set(old, { source, ...old.at, tags, before: recorded?.tags });
  }
  return [...taggings.values()];
}

/** Releases before 1.2.0 wrote the tags of all a file's cards into its `tags` property. Any other tag there stays. */
function withoutMergedTags(node: Node, note: CardNote, taggings: readonly Tagging[]): CardNote {
  const merged = validTags(taggings.flatMap(({ tags, before }) => (before ? [] : tags)));
  const ofTopics = taggings.flatMap(({ source }) => textsOf(source.topic.properties?.tags));
  const unwanted = withoutTags(merged, validTags(ofTopics)).filter((tag) => !isDeckTag(tag, note.syntax));
  const had = textsOf(node.properties.tags);
  const kept = withoutTags(had, unwanted);
  if (kept.length === had.length) return note;
  const text = setProperties(note.text, { tags: [...kept] });
  return readCardNote({ ...note, text, bodyStart: note.bodyStart + text.length - note.text.length }, note.syntax);
}
