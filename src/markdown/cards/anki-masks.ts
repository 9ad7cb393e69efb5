// Anki's Occlusion field, in which each shape is a cloze: `{{c1::image-occlusion:rect:left=.1:top=.2:…:oi=1}}`.
import { escapeHtml } from '../escape-html.ts';
import { DEFAULT_TEXT_SIZE, fraction, isColour, type Mask, type Masks, maskOf, pointsText } from './masks.ts';

const SHAPE = /\{\{c(\d[\d,]*)::image-occlusion:([a-z]+):(.*?)\}\}(?!\})/gs;
const PROPERTY = /([a-z]+)=((?:\\.|[^\\:])*)/gis;
/** Anki counts an angle in ten-thousandths of a turn. */
const STEPS_A_DEGREE = 10_000 / 360;

/** The field for these masks, as HTML. */
export function ankiOcclusionField({ masks, hidesOne }: Masks): string {
  return masks
    .map((mask) => {
      const { number, shape, left, top, angle, fill } = mask;
      const properties = [
        `left=${fraction(left)}:top=${fraction(top)}`,
        ...(angle ? [`angle=${Math.round((((angle % 360) + 360) % 360) * STEPS_A_DEGREE)}`] : []),
        ...(fill ? [`fill=${fill}`] : []),
        ownProperties(mask),
        ...(!hidesOne || (number === 0 && shape !== 'text') ? ['oi=1'] : []),
      ];
      return `{{c${number}::image-occlusion:${shape}:${properties.join(':')}}}<br>`;
    })
    .join('');
}

function ownProperties(mask: Mask): string {
  if (mask.shape === 'polygon') return `points=${pointsText(mask.points)}`;
  if (mask.shape === 'text') {
    // Two closing braces would end the cloze.
    const text = escapeHtml(mask.text)
      .replace(/[\\:]/g, '\\$&')
      .replace(/\}(?=\})/g, '} ');
    return `text=${text}:scale=1.:fs=${fraction(mask.size)}`;
  }
  return mask.shape === 'rect'
    ? `width=${fraction(mask.width)}:height=${fraction(mask.height)}`
    : `rx=${fraction(mask.width / 2)}:ry=${fraction(mask.height / 2)}`;
}

/** The masks of a field, without any that cannot be read. `decode` turns HTML's entities into text. */
export function masksInAnkiField(field: string, decode: (html: string) => string): Masks {
  const read: Masks = { masks: [], hidesOne: true };
  for (const [, numbers = '', shape = '', written = ''] of field.matchAll(SHAPE)) {
    const values = new Map(
      Array.from(written.matchAll(PROPERTY), ([, key = '', value = '']) => [key, value.replace(/\\([\\:])/g, '$1')]),
    );
    const numberAt = (key: string, fallback: number): number => Number(values.get(key) ?? fallback);
    if (values.has('rx')) values.set('width', String(2 * numberAt('rx', 0)));
    if (values.has('ry')) values.set('height', String(2 * numberAt('ry', 0)));
    if (!isColour(values.get('fill') ?? '')) values.delete('fill');
    values.set('angle', String(numberAt('angle', 0) / STEPS_A_DEGREE));
    values.set('size', String(numberAt('fs', DEFAULT_TEXT_SIZE) * numberAt('scale', 1)));
    values.set('text', decode(values.get('text') ?? ''));
    for (const number of numbers.split(',').filter(Boolean)) {
      const mask = maskOf(Number(number), shape, values);
      if (typeof mask === 'string') continue;
      read.masks.push(mask);
      if (mask.number > 0 && values.get('oi') === '1') read.hidesOne = false;
    }
  }
  return read;
}
