import * as z from 'zod/mini';
import type { Draft, Proposal } from '../../changes/proposal.ts';
import { isDeferred } from '../../core/content.ts';
import { hashOf } from '../../core/digest.ts';
import type { Proposed } from '../../core/model/event.ts';
import { basename, extname } from '../../core/model/paths.ts';
import type { Moment } from '../context.ts';
import { checkProposed, isPlainPath } from '../guard.ts';
import { settingsOf } from '../read/settings.ts';
import type { Store } from '../store.ts';
import { ifWritable, writeFile } from './file.ts';
import { pack, spanSchema, unpack } from './pack.ts';
import {
  contentPath,
  ENDINGS_PATH,
  endingsText,
  findHeader,
  type Header,
  headerPath,
  ID_LENGTH,
  PROPOSALS_FOLDER,
  readHeaders,
} from './proposal-header.ts';
import { damagedProposal, keepMedia, keptMedia, removeEndedMedia } from './proposal-media.ts';

type PendingProposal = Pick<Header, 'id' | 'day' | 'quiz' | 'keys' | 'about' | 'refresh'>;

/**
 * Saves a draft as a pending proposal, which replaces any earlier one of the same quiz. The id is a hash of the
 * content, so the same preview asked for twice is one proposal.
 */
export function saveProposal(moment: Moment, draft: Draft): Proposal {
  const { store, now, today } = moment;
  const { parts, quiz, refresh } = draft;
  const keys = parts.map((part) => part.key);
  if (new Set(keys).size < keys.length) throw new RangeError('Two parts of a proposal have the same key');
  const content = packContent(draft);
  const hash = hashOf(content);
  const id = hashOf(`${hash} ${quiz ?? ''}`).slice(0, ID_LENGTH);
  const header: Header = {
    id,
    at: now.toISOString(),
    day: today,
    quiz,
    keys,
    about: draft.about,
    refresh,
    content: hash,
  };
  return store.exclusive(() => {
    checkProposed(
      store,
      parts.flatMap((part) => part.writes),
      settingsOf(store).layout.writableFolders,
    );
    // Files that a killed preview left would take the room that this one needs.
    removeEndedMedia(store);
    try {
      const kept = keepMedia(moment, header, parts);
      writeFile(store, contentPath(id), content);
      writeFile(store, headerPath(id), JSON.stringify(header));
      for (const older of readHeaders(store)) {
        if (quiz !== undefined && older.quiz === quiz && older.id !== id) end(store, older.id, 'replaced');
      }
      return { ...draft, parts: kept, id, day: today };
    } finally {
      removeLeftovers(store);
      removeEndedMedia(store);
    }
  });
}

/** Oldest first. Reads only the headers. */
export function pendingProposals(store: Store): PendingProposal[] {
  return readHeaders(store).map(({ at, content, ...pending }) => pending);
}

/** Loads a proposal with only its pending parts. `id` may be left out when there is just one proposal. */
export function loadProposal(store: Store, id?: string): Proposal {
  const { at, content, keys, ...header } = findHeader(store, id);
  const path = contentPath(header.id);
  const bytes = store.read(path);
  const read = bytes && hashOf(bytes) === content ? unpackContent(bytes, keptMedia(store, header)) : null;
  if (read === null) throw damagedProposal(header);
  const pending = new Set(keys);
  return { ...header, ...read, parts: read.parts.filter((part) => pending.has(part.key)) };
}

/** Discards a proposal, even a damaged one, and returns its id. */
export function discardProposal(store: Store, id?: string): string {
  return store.exclusive(() => {
    const header = findHeader(store, id);
    end(store, header.id, 'discarded');
    return header.id;
  });
}

/** Deletes before it writes, so that it makes room on a full disk. */
function end(store: Store, id: string, ending: 'discarded' | 'replaced'): void {
  for (const path of [headerPath(id), contentPath(id)]) writeFile(store, path, null);
  removeEndedMedia(store);
  // The proposal is gone either way; only a later message about its id is less exact.
  ifWritable(() => writeFile(store, ENDINGS_PATH, endingsText(store, id, ending)));
}

/** A kill between writing a proposal's content and its header leaves the content behind. */
function removeLeftovers(store: Store): void {
  // Links are skipped: deleting through a link would delete its target.
  const names = new Set(store.list(PROPOSALS_FOLDER).flatMap(({ name, kind }) => (kind === 'file' ? name : [])));
  for (const name of names) {
    if (!names.has(`${basename(name, extname(name))}.json`))
      ifWritable(() => writeFile(store, `${PROPOSALS_FOLDER}/${name}`, null));
  }
}

/** Lazy, since every command that opens a vault loads this file, and few read a proposal. */
const contentSchema = z.lazy(() => {
  const path = z.string().check(z.refine(isPlainPath));
  const lines = z.array(z.string());
  const field = z.object({ name: z.string(), from: z.string(), to: z.string(), reason: z.optional(z.string()) });
  const change = z.object({
    path,
    kind: z.enum(['edit', 'create', 'delete', 'move']),
    from: z.optional(path),
    fields: z.array(field),
    body: lines,
    text: z.optional(z.string()),
    notes: lines,
  });
  const write = z.object({
    path,
    before: z.nullable(z.string()),
    after: z.nullable(z.union([spanSchema, z.object({ length: z.number(), hash: z.string() })])),
    starter: z.optional(z.boolean()),
  });
  /** The hash in the proposal's header vouches for the rest of an event. */
  const event = z.custom<Proposed>((value) => typeof value === 'object' && value !== null && 'type' in value);
  return z.object({
    summary: z.optional(z.string()),
    about: z.optional(z.string()),
    parts: z.array(
      z.object({
        key: z.string(),
        writes: z.array(write),
        changes: z.array(change),
        events: z.array(event),
        records: z.optional(lines),
      }),
    ),
  });
});

type Content = Pick<Draft, 'parts' | 'summary' | 'about'>;

function packContent({ parts, summary, about }: Content): Uint8Array {
  return pack((add) => ({
    summary,
    about,
    parts: parts.map((part) => ({
      ...part,
      writes: part.writes.map(({ path, before, after, starter }) => ({
        path,
        before,
        after: isDeferred(after) ? { length: after.length, hash: after.hash } : after && add(after),
        starter,
      })),
    })),
  }));
}

/** Null for bytes that `packContent` did not give. */
function unpackContent(bytes: Uint8Array, nextKept: ReturnType<typeof keptMedia>): Content | null {
  const read = unpack(bytes, contentSchema);
  if (read === null) return null;
  const parts = read.index.parts.map((part) => ({
    ...part,
    writes: part.writes.map(({ after, ...write }) => ({
      ...write,
      after: Array.isArray(after) ? read.bytesIn(after) : after && nextKept(after),
    })),
  }));
  return { ...read.index, parts };
}
