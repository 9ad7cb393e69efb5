import { DomUtils, parseDocument } from 'htmlparser2';
import { masksInAnkiField } from '../markdown/cards/anki-masks.ts';
import type { Masks } from '../markdown/cards/masks.ts';
import { asHeader, occlusionText } from '../markdown/cards/occlusion.ts';
import { type Clozes, isOcclusion } from './anki-cloze.ts';
import { markdownGathering } from './html/html.ts';

/** The fields of a note around its masks, as HTML. */
interface AroundMasks {
  image: string;
  header: string;
  footer?: string;
  extras: readonly string[];
}

/** A note of Anki's own type. Its fields are the masks, the picture, the header and then extras, under any names. */
export function readAnkiOcclusion(fields: readonly string[], asks: (number: number) => boolean = () => true): Clozes {
  const others = fields.filter((field) => !isOcclusion(field));
  const at = others.findIndex((field) => /<img\b/i.test(field));
  const [header = '', ...extras] = others.toSpliced(at, 1);
  const { masks, hidesOne } = masksInAnkiField(fields.filter(isOcclusion).join(''), (html) =>
    DomUtils.textContent(parseDocument(html)),
  );
  // A mask whose card was deleted in Anki is not asked, and still covers its place while the others are.
  const kept = masks.flatMap((mask) => {
    if (mask.number === 0 || asks(mask.number)) return mask;
    return hidesOne ? [] : { ...mask, number: 0 };
  });
  return occlusionCloze({ masks: kept, hidesOne }, { image: others[at] ?? '', header, extras });
}

/** It has no card if there is no picture, or no mask to ask. */
export function occlusionCloze(masks: Masks, { image, header, footer = '', extras }: AroundMasks): Clozes {
  const media = new Set<string>();
  const convert = markdownGathering(media);
  const picture = /!\[[^\]]*\]\([^()]*\)/.exec(convert(/<img\b[^<>]*>/i.exec(image)?.[0] ?? ''))?.[0];
  const numbers = [...new Set(masks.masks.map(({ number }) => number))].filter((number) => number > 0);
  if (picture === undefined || numbers.length === 0) return { cards: [], media: [] };
  const text = occlusionText({
    ...masks,
    header: asHeader(convert(header)),
    picture,
    footer: asHeader(convert(footer)),
  });
  const extra = extras.map(convert).filter(Boolean).join('\n');
  return { cards: [{ text: { form: 'cloze', pieces: [text], ...(extra && { extra }) }, numbers }], media: [...media] };
}
