// The text of a `masks` block: one shape to a line, such as `2 rect left=.1 top=.2 width=.3 height=.1`.

export const MASKS_LANGUAGE = 'masks';

type Point = readonly [x: number, y: number];

/** Lengths are fractions of the picture's width or height. */
export type Mask = {
  /** Masks with one number are asked together. 0 is always drawn, and never asked. */
  number: number;
  left: number;
  top: number;
  /** Degrees clockwise, about the top left corner. */
  angle?: number | undefined;
  /** A colour such as `#ffeba2`. */
  fill?: string | undefined;
} & (
  | { shape: 'rect' | 'ellipse'; width: number; height: number }
  /** The points are shifted so that the corner of their box lies at `left` and `top`. */
  | { shape: 'polygon'; points: readonly Point[] }
  /** `size` is the font's, as a fraction of the picture's height. */
  | { shape: 'text'; text: string; size: number }
);

export interface Masks {
  masks: Mask[];
  /** Only the asked mask is drawn. Otherwise the others stay covered. */
  hidesOne: boolean;
  /** In one side of a question: its mask, and whether that is lifted. */
  asked?: { number: number; isShown: boolean };
}

export interface MaskFault {
  /** Within the block, from 0. */
  line: number;
  fault: string;
}

export const DEFAULT_TEXT_SIZE = 0.05;
const EXAMPLE = '1 rect left=.1 top=.2 width=.3 height=.1';
const PROPERTY = /\s*([a-z]+)=("(?:[^"\\]|\\.)*"|[^\s"]+)/gy;
const KEYS = ['left', 'top', 'width', 'height', 'points', 'text', 'size', 'angle', 'fill'];

export function readMasks(block: string): Masks | MaskFault {
  const read: Masks = { masks: [], hidesOne: false };
  for (const [line, written] of block.split('\n').entries()) {
    const text = written.trim();
    const [, side, number] = /^(ask|show) (\d+)$/.exec(text) ?? [];
    if (side) read.asked = { number: Number(number), isShown: side === 'show' };
    else if (text === 'hide one' || text === 'hide all') read.hidesOne = text === 'hide one';
    else if (text !== '') {
      const mask = readMask(text);
      if (typeof mask === 'string') return { line, fault: mask };
      read.masks.push(mask);
    }
  }
  return read;
}

/** The mask, or what is wrong with its line. */
function readMask(line: string): Mask | string {
  const [, number, shape = '', rest = ''] = /^(\d{1,4})\s+([a-z]+)(.*)$/s.exec(line) ?? [];
  if (number === undefined || rest.replace(PROPERTY, '') !== '') {
    return `a mask cannot be read; expected a line such as "${EXAMPLE}"`;
  }
  const values = new Map(Array.from(rest.matchAll(PROPERTY), ([, key = '', value = '']) => [key, unquoted(value)]));
  const unknown = [...values.keys()].find((key) => !KEYS.includes(key));
  if (unknown) return `a mask has "${unknown}"; expected only ${KEYS.join(', ')}`;
  return maskOf(Number(number), shape, values);
}

function unquoted(value: string): string {
  if (!value.startsWith('"')) return value;
  return value.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => (letter === 'n' ? '\n' : letter));
}

/** The mask with these properties, or what is wrong with them. */
export function maskOf(number: number, shape: string, values: ReadonlyMap<string, string>): Mask | string {
  const numberAt = (key: string, fallback = Number.NaN): number => Number(values.get(key) || fallback);
  // A shape may reach over the picture's edge, but a length in pixels or percent would cover nothing.
  const isFraction = (value: number): boolean => Math.abs(value) <= 3;
  const lacking = (...keys: string[]): string | undefined => {
    const key = keys.find((one) => !isFraction(numberAt(one)));
    return key && `a mask has no usable "${key}"; expected a fraction of the picture, such as ${key}=.25`;
  };
  const [angle, fill] = [numberAt('angle', 0), values.get('fill')];
  if (!Number.isFinite(angle)) return 'a mask has no usable "angle"; expected degrees, such as angle=45';
  if (fill !== undefined && !isColour(fill)) return 'a mask has no usable "fill"; expected a colour such as #ffeba2';
  const common = {
    number,
    left: numberAt('left'),
    top: numberAt('top'),
    ...(angle && { angle }),
    ...(fill && { fill }),
  };
  if (shape === 'rect' || shape === 'ellipse') {
    const [width, height] = [numberAt('width'), numberAt('height')];
    if (width <= 0 || height <= 0) return 'a mask covers nothing; expected a width and a height above 0';
    return lacking('left', 'top', 'width', 'height') ?? { ...common, shape, width, height };
  }
  if (shape === 'text') {
    const size = numberAt('size', DEFAULT_TEXT_SIZE);
    const label: Mask = { ...common, number: 0, shape, text: values.get('text') ?? '', size };
    return lacking('left', 'top', ...(values.has('size') ? ['size'] : [])) ?? label;
  }
  if (shape !== 'polygon') return `a mask is a "${shape}"; expected rect, ellipse, polygon or text`;
  const pairs = (values.get('points') ?? '').trim().split(/\s+/);
  const points = pairs.map((pair): Point => [Number(pair.split(',')[0]), Number(pair.split(',')[1])]);
  if (points.length < 2 || !points.flat().every(isFraction)) {
    return 'a polygon has no usable "points"; expected pairs such as points=".1,.1 .4,.1 .2,.3"';
  }
  const { left, top } = boxOf(points);
  const corner = { left: numberAt('left', left), top: numberAt('top', top) };
  return lacking(...['left', 'top'].filter((key) => values.has(key))) ?? { ...common, ...corner, shape, points };
}

export function isColour(text: string): boolean {
  return /^#(?:[\da-f]{3}|[\da-f]{6})$/i.test(text);
}

export function boxOf(points: readonly Point[]): { left: number; top: number; width: number; height: number } {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/** To four places and without a leading zero, as Anki writes it. */
export function fraction(value: number): string {
  return String(Number(value.toFixed(4))).replace(/^(-?)0\./, '$1.');
}

export function pointsText(points: readonly Point[]): string {
  return points.map((point) => point.map(fraction).join(',')).join(' ');
}

/** A mask's line, without its number. */
export function shapeText(mask: Mask): string {
  const { shape, left, top, angle, fill } = mask;
  const rest = `${angle ? ` angle=${fraction(angle)}` : ''}${fill ? ` fill=${fill}` : ''}`;
  return `${shape} left=${fraction(left)} top=${fraction(top)} ${ownText(mask)}${rest}`;
}

function ownText(mask: Mask): string {
  if (mask.shape === 'polygon') return `points="${pointsText(mask.points)}"`;
  if (mask.shape !== 'text') return `width=${fraction(mask.width)} height=${fraction(mask.height)}`;
  return `size=${fraction(mask.size)} text="${mask.text.replace(/["\\]/g, '\\$&').replace(/\r\n?|\n/g, '\\n')}"`;
}

/** Both sides of every question repeat all the picture's masks, so each line is written once. */
const lines = new WeakMap<Mask, string>();

function lineOf(mask: Mask): string {
  const line = lines.get(mask) ?? `${mask.number} ${shapeText(mask)}`;
  lines.set(mask, line);
  return line;
}

/** The whole block, with its fences. */
export function masksBlock({ masks, hidesOne, asked }: Masks): string {
  return [
    `\`\`\`${MASKS_LANGUAGE}`,
    ...(asked ? [`${asked.isShown ? 'show' : 'ask'} ${asked.number}`] : []),
    ...(hidesOne ? ['hide one'] : []),
    ...masks.map(lineOf),
    '```',
  ].join('\n');
}
