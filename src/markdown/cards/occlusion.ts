// An occlusion is a cloze whose gaps are masks over a picture: a header, the picture, and a `masks` block.
import type { CardText } from '../../core/model/card.ts';
import { lastStep } from '../../core/model/paths.ts';
import { MASKS_LANGUAGE, type MaskFault, type Masks, masksBlock, readMasks, shapeText } from './masks.ts';

export interface Occlusion extends Masks {
  /** Markdown that is shown above the picture, and under it. Either may be empty. */
  header: string;
  footer: string;
  /** The picture's embed, as it is written. */
  picture: string;
}

const OPENING = `\`\`\`${MASKS_LANGUAGE}`;
const BLOCK = /^ {0,3}```masks[ \t]*\n((?:.*\n)*?) {0,3}```[ \t]*$/m;
const PICTURE = /(?:!\[\[[^[\]\n]+\]\]|!\[[^\]\n]*\]\([^\n]+\)|<img\b[^<>\n]*>)$/;

export function opensMasks(fence: string): boolean {
  return /^ {0,3}```masks[ \t]*\n/.test(fence);
}

/** Null if the text has no `masks` block. A fault's line counts from the text's first, which is 0. */
export function readOcclusion(text: string): Occlusion | MaskFault | null {
  const block = text.includes(OPENING) ? BLOCK.exec(text) : null;
  if (block === null) return null;
  const above = text.slice(0, block.index);
  const line = above.split('\n').length - 1;
  const masks = readMasks(block[1] ?? '');
  if ('fault' in masks) return { ...masks, line: line + 1 + masks.line };
  const shown = above.trimEnd();
  const start = Math.max(shown.lastIndexOf('!['), shown.lastIndexOf('<img'), 0);
  const picture = PICTURE.exec(shown.slice(start))?.[0];
  if (picture === undefined) return { line, fault: 'masks have no picture; expected one on the line directly above' };
  const footer = text.slice(block.index + block[0].length).trim();
  if (footer.includes(OPENING))
    return { line, fault: 'a card has two blocks of masks; expected a blank line between cards' };
  return { ...masks, header: shown.slice(0, -picture.length).trim(), picture, footer };
}

/** As `readOcclusion`, with null for a faulty one too. */
export function occlusionIn(text: string): Occlusion | null {
  const read = readOcclusion(text);
  return read === null || 'fault' in read ? null : read;
}

export function occlusionText(occlusion: Occlusion): string {
  const { header, picture, footer } = occlusion;
  return [header, picture, masksBlock(occlusion), footer].filter((part) => part !== '').join('\n');
}

/** Markdown for a header or footer. Beside masks, a card separator or a gap would make another card of its line. */
export function asHeader(markdown: string): string {
  return markdown.replace(/(?<=:):|(?<==)=|^\?(?=\??$)/gm, '\\$&');
}

/** One question for each number. Each side is an occlusion itself, which names the mask that is asked. */
export function occlusionSides(occlusion: Occlusion): { number: number; front: string; back: string }[] {
  const numbers = new Set(occlusion.masks.map(({ number }) => number).filter((number) => number > 0));
  return [...numbers]
    .sort((a, b) => a - b)
    .map((number) => {
      const masks = occlusion.masks.filter(
        (mask) => !occlusion.hidesOne || mask.number === number || mask.number === 0,
      );
      const side = { ...occlusion, masks, hidesOne: false };
      return {
        number,
        front: occlusionText({ ...side, asked: { number, isShown: false } }),
        back: occlusionText({ ...side, header: '', footer: '', asked: { number, isShown: true } }),
      };
    });
}

/** The text of an occlusion without the lines of this mask. */
export function withoutMask(text: string, number: number): string {
  return text.replace(BLOCK, (block) => block.replace(new RegExp(`^[ \\t]*0*${number}\\s.*\\n`, 'gm'), ''));
}

/** Whether this front can be asked only where its masks are drawn. */
export function hasMasks(front: string): boolean {
  return mayHaveMasks(front) && BLOCK.test(front);
}

/** A quick test of a whole note, whatever its line ends. */
export function mayHaveMasks(text: string): boolean {
  return text.includes(OPENING);
}

/** A side for where no mask can be drawn: the picture and the number of its mask, in place of the block. */
export function withMasksInWords(side: string): string {
  const { header, picture, footer, asked } = occlusionIn(side) ?? {};
  if (asked === undefined) return side;
  const mask = asked.isShown ? `Under mask ${asked.number} of ${picture}` : `${picture} (mask ${asked.number})`;
  return [header, mask, footer].filter(Boolean).join('\n');
}

/** The words by which a mask's question is matched. They leave out the other masks, which may change freely. */
export function textOfMask(front: string): CardText | null {
  const { header, picture = '', masks = [], asked } = occlusionIn(front) ?? {};
  if (asked === undefined) return null;
  const own = masks.filter(({ number }) => number === asked.number);
  const file = lastStep(picture.replace(/^!\[\[|^!\[[^\]]*\]\(|(?:\|[^|]*)?\]\]$|\)$/g, ''));
  return { front: `${header}\n${file}, mask ${asked.number}`.trim(), back: own.map(shapeText).join('\n') };
}
