import * as z from 'zod/mini';
import { withWrittenCards } from '../../changes/node/cards.ts';
import { LstackError } from '../../core/errors.ts';
import { hashText } from '../../core/hash.ts';
import type { Node } from '../../core/model/node.ts';
import { readMasks } from '../../markdown/cards/masks.ts';
import { asHeader, occlusionText } from '../../markdown/cards/occlusion.ts';
import { isPicture } from '../../vault/read/asset-file.ts';
import { allFiles } from '../../vault/read/lint-input.ts';
import { openVault } from '../../vault/read/open.ts';
import { action } from '../action.ts';
import { partsForCards } from './add-card.ts';
import { pictureLink, placed } from './picture.ts';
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
  return propose(context, false, (vault, warnings) => {
    const { settings, cardSyntax } = vault;
    const { path, parts } = placed(input, vault);
    const withMasks = (node: Node): string => {
      const { masks } = read;
      const card = occlusionText({
        masks,
        hidesOne: input.hidesOne,
        header: asHeader(input.header),
        picture: pictureLink(node, path),
        footer: '',
      });
      // The block id keeps the cards' ids when a mask changes.
      const marked = `${card}\n^${hashText(node.id + card)}${cardSyntax.endMarker && `\n${cardSyntax.endMarker}`}`;
      const { text } = withWrittenCards(node, marked, cardSyntax, settings.node_sections);
      if (text === node.text) throw new LstackError('refused', 'The topic has these masks already.');
      return text;
    };
    const refresh = `the page's form for masks, on ${path}`;
    return { parts: [...partsForCards(vault, input.topic, warnings, withMasks), ...parts], refresh };
  });
});
