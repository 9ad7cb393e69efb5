import * as z from 'zod/mini';
import { createFile } from '../../changes/file-change.ts';
import { tagsWithDeck, withWrittenCards } from '../../changes/node/cards.ts';
import { idFromTitle } from '../../changes/node/id.ts';
import { changeNode } from '../../changes/node/node-change.ts';
import type { Part } from '../../changes/proposal.ts';
import { nodesForTopics } from '../../changes/tree/new-nodes.ts';
import { hashOf } from '../../core/digest.ts';
import { LstackError } from '../../core/errors.ts';
import { hashText } from '../../core/hash.ts';
import type { Node } from '../../core/model/node.ts';
import { basename, extname } from '../../core/model/paths.ts';
import { readMasks } from '../../markdown/cards/masks.ts';
import { asHeader, occlusionText } from '../../markdown/cards/occlusion.ts';
import { assetFile, isPicture } from '../../vault/read/asset-file.ts';
import { exists } from '../../vault/read/files.ts';
import { allFiles } from '../../vault/read/lint-input.ts';
import { readNodeFile } from '../../vault/read/node-file.ts';
import { openVault, type Vault } from '../../vault/read/open.ts';
import { findNote } from '../../vault/read/ordinary-notes.ts';
import { action } from '../action.ts';
import { hasNote } from './add-card.ts';
import { type Proposing, propose } from './propose.ts';

const addMasksInput = z.strictObject({
  topic: z.string().check(z.trim(), z.minLength(1, 'name a topic for the cards.')),
  /** A path in the vault or, with `bytes`, the name of an uploaded file. */
  picture: z.string().check(z.minLength(1, 'choose a picture of your vault, or upload one.')),
  bytes: z.optional(z.instanceof(Uint8Array)),
  masks: z.string(),
  header: z.string().check(z.trim()),
  hidesOne: z.boolean(),
});
type Input = z.output<typeof addMasksInput>;

/** The paths of the vault's pictures. */
export const pictures = action(z.strictObject({}), (context): string[] =>
  allFiles(openVault(context)).filter(isPicture),
);

/** Cards from masks over a picture. An uploaded picture is written with them, so one undo takes back both. */
export const addMasks = action(addMasksInput, (context, input): Proposing => {
  const read = readMasks(input.masks);
  if ('fault' in read) throw new LstackError('refused', `Line ${read.line + 1} of the masks: ${read.fault}.`);
  if (!read.masks.some(({ number }) => number > 0)) {
    throw new LstackError('refused', 'There is no mask yet. Drag over a part of the picture.');
  }
  const isNew = !hasNote(context, input.topic);
  return propose(context, false, (vault, warnings) => {
    const { settings, cardSyntax, store } = vault;
    const { path, parts } = placed(input, vault);
    const withMasks = (node: Node): string => {
      const link = '../'.repeat(node.path.split('/').length - 1) + path.replace(/[\s%#?<>()[\]:=]/g, escaped);
      const { masks } = read;
      const card = occlusionText({
        masks,
        hidesOne: input.hidesOne,
        header: asHeader(input.header),
        picture: `![](${link})`,
        footer: '',
      });
      // The block id keeps the cards' ids when a mask changes.
      const marked = `${card}\n^${hashText(node.id + card)}${cardSyntax.endMarker && `\n${cardSyntax.endMarker}`}`;
      const { text } = withWrittenCards(node, marked, cardSyntax, settings.node_sections);
      if (text === node.text) throw new LstackError('refused', 'The topic has these masks already.');
      return text;
    };
    const refresh = `the page's form for masks, on ${path}`;
    if (isNew) {
      const deck = {
        id: undefined,
        title: input.topic,
        kind: 'fact',
        prereqs: [],
        sources: [],
        summary: '',
        cards: '',
        parent: null,
        line: null,
      };
      const made = nodesForTopics([deck], vault, undefined, warnings);
      return {
        parts: [...made.map(({ node, id }) => ({ ...createFile(node.path, withMasks(node)), key: id })), ...parts],
        refresh,
      };
    }
    const file = readNodeFile(store, findNote(vault, input.topic).path);
    const tags = tagsWithDeck(file.node, cardSyntax);
    const part = changeNode(file, { text: withMasks(file.node), properties: { ...(tags && { tags }) } });
    return { parts: [...(part ? [part] : []), ...parts], refresh };
  });
});

/** Where the picture is, and the part that writes it there if it is not yet. */
function placed({ picture, bytes }: Input, { store }: Vault): { path: string; parts: Part[] } {
  if (!isPicture(picture) || bytes?.length === 0) {
    throw new LstackError('refused', `${picture} is no picture. Choose a PNG, JPEG, GIF, WebP or SVG file.`);
  }
  if (bytes === undefined) {
    if (assetFile(store, picture) === null)
      throw new LstackError('not_found', `The vault has no picture at ${picture}.`);
    return { path: picture, parts: [] };
  }
  const extension = extname(picture);
  const stem = idFromTitle(basename(picture).slice(0, -extension.length), () => false);
  // Phones give many pictures one name. With its hash in the name, a picture never replaces another.
  const path = `assets/${stem}-${hashOf(bytes).slice(0, 8)}${extension.toLowerCase()}`;
  return { path, parts: exists(store, path) ? [] : [createFile(path, bytes)] };
}

function escaped(character: string): string {
  return encodeURIComponent(character).replace('(', '%28').replace(')', '%29');
}
