// The Image Occlusion Enhanced add-on makes a note for each question, with its masks in an SVG file.
import { DomUtils, parseDocument } from 'htmlparser2';
import { boxOf, isColour, type Mask } from '../../../markdown/cards/masks.ts';
import type { Clozes } from '../../anki-cloze.ts';
import { occlusionCloze } from '../../anki-occlusion.ts';
import { htmlToMarkdown } from '../../html/html.ts';
import type { Note } from './collection.ts';

type Element = ReturnType<typeof DomUtils.findAll>[number];
type Point = [x: number, y: number];

/** The text of one of the package's media, or null. */
export type ReadMedia = (name: string) => string | null;

/** Users can rename the fields, so a field is also known by its place, and the masks by their file's name. */
const FIELDS = [
  'ID (hidden)',
  'Header',
  'Image',
  'Question Mask',
  'Footer',
  'Remarks',
  'Sources',
  'Extra 1',
  'Extra 2',
];
const MASK_FILE = /-([QAO])\.svg\b/;
const ASKED_FILL = '#ff7e7e';
/** How many numbers each command of a path takes. */
const PATH_STEPS: Readonly<Record<string, number>> = { m: 2, l: 2, t: 2, h: 1, v: 1, s: 4, q: 4, c: 6, a: 7 };

export function isEnhancedOcclusion({ type, fields }: Note): boolean {
  const kinds = fields.map((field) => MASK_FILE.exec(field)?.[1]);
  return type?.fields.includes('Question Mask') === true || (kinds.includes('Q') && kinds.includes('A'));
}

/** The note's question as mask 1, or why it has none. The masks of its sibling notes are drawn and never asked. */
export function readEnhancedOcclusion({ type, fields }: Note, readMedia: ReadMedia): Clozes | string {
  const field = (name: string): string => {
    const named = type?.fields.indexOf(name) ?? -1;
    const place = FIELDS.indexOf(name);
    if (named >= 0) return fields[named] ?? '';
    return FIELDS.includes(type?.fields[place] ?? '') ? '' : (fields[place] ?? '');
  };
  const question = fields.find((one) => MASK_FILE.exec(one)?.[1] === 'Q') ?? field('Question Mask');
  const [file] = htmlToMarkdown(question).media;
  const svg = file === undefined ? null : readMedia(file);
  if (svg === null) return 'the file of its masks is not in the package; export it again with its media';
  const masks = masksInSvg(svg);
  if (masks === null) return `its masks in ${file} cannot be read`;
  const extras = FIELDS.slice(FIELDS.indexOf('Remarks')).map(field);
  return occlusionCloze(
    { masks, hidesOne: false },
    {
      image: field('Image'),
      header: field('Header'),
      footer: field('Footer'),
      extras: extras.filter((one) => !MASK_FILE.test(one)),
    },
  );
}

/** Null if a shape cannot be placed, as a mask in the wrong place would show the answer. */
function masksInSvg(text: string): Mask[] | null {
  const elements = DomUtils.findAll(() => true, parseDocument(text, { xmlMode: true }).children);
  const root = elements.find(({ name }) => name === 'svg')?.attribs ?? {};
  const box = numbersIn(root.viewBox);
  const [width, height] = [
    box[2] ?? Number.parseFloat(root.width ?? ''),
    box[3] ?? Number.parseFloat(root.height ?? ''),
  ];
  if (!(width > 0 && height > 0)) return null;
  const masks: Mask[] = [];
  const hasMarks = text.includes('qshape');
  for (const element of elements) {
    const line = lineageOf(element);
    const outline = outlineOf(element);
    if (outline.length === 0 || line.some(({ name }) => name === 'defs' || name === 'marker')) continue;
    const fill = line.find(({ attribs }) => attribs.fill)?.attribs.fill?.toLowerCase() ?? '';
    const isAsked = hasMarks ? line.some(({ attribs }) => attribs.class?.includes('qshape')) : fill === ASKED_FILL;
    const placed = (point: Point): Point => line.reduce((at, { attribs }) => transformed(at, attribs.transform), point);
    const scaled = ([x, y]: Point): Point => [x / width, y / height];
    const points = outline.map(placed);
    if (!points.flat().every(Number.isFinite)) return null;
    const [[x, y] = [0, 0], right = [x + 1, y], , below = [x, y]] = points;
    const [left, top] = scaled([x, y]);
    const common = {
      number: Number(isAsked),
      left,
      top,
      angle: (Math.atan2(right[1] - y, right[0] - x) * 180) / Math.PI,
    };
    if (element.name === 'text') {
      const size = Math.hypot(below[0] - x, below[1] - y) / height;
      masks.push({
        ...common,
        number: 0,
        shape: 'text',
        text: DomUtils.textContent(element),
        size,
        ...(isColour(fill) && { fill }),
      });
    } else if (['rect', 'ellipse', 'circle'].includes(element.name) && (isAsked || fill !== 'none')) {
      const size = {
        width: Math.hypot(right[0] - x, right[1] - y) / width,
        height: Math.hypot(below[0] - x, below[1] - y) / height,
      };
      if (Math.min(size.width, size.height) > 0.0001)
        masks.push({ ...common, shape: element.name === 'rect' ? 'rect' : 'ellipse', ...size });
    } else if (points.length > 1) {
      // A line that is drawn there and back encloses nothing, so an outline stays one.
      const drawn = (isAsked || fill !== 'none' ? points : [...points, ...points.toReversed()]).map(scaled);
      const corner = boxOf(drawn);
      masks.push({ number: common.number, left: corner.left, top: corner.top, shape: 'polygon', points: drawn });
    }
  }
  return masks;
}

/** The element, and then each that it lies in. */
function lineageOf(element: Element): Element[] {
  const { parent } = element;
  return parent && 'attribs' in parent ? [element, ...lineageOf(parent)] : [element];
}

function numbersIn(text = ''): number[] {
  return (text.match(/-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi) ?? []).map(Number);
}

/** In pixels. Of a rectangle, an ellipse or a text: the corners of its box, clockwise from the top left. */
function outlineOf(element: Element): Point[] {
  const { name, attribs } = element;
  const at = (key: string): number => Number.parseFloat(attribs[key] ?? '0');
  const box = (x: number, y: number, w: number, h: number): Point[] => [
    [x, y],
    [x + w, y],
    [x + w, y + h],
    [x, y + h],
  ];
  if (name === 'rect') return box(at('x'), at('y'), at('width'), at('height'));
  if (name === 'ellipse' || name === 'circle') {
    const [rx, ry] = [at('rx') || at('r'), at('ry') || at('r')];
    return box(at('cx') - rx, at('cy') - ry, 2 * rx, 2 * ry);
  }
  if (name === 'text') {
    const size = at('font-size') || 24;
    // A letter is about half as wide as the font is high.
    const length = Math.max(1, DomUtils.textContent(element).length) * size * 0.5;
    const shift = { middle: 0.5, end: 1 }[attribs['text-anchor'] ?? ''] ?? 0;
    return box(at('x') - shift * length, at('y') - size, length, size);
  }
  if (name === 'line')
    return [
      [at('x1'), at('y1')],
      [at('x2'), at('y2')],
    ];
  if (name === 'polygon' || name === 'polyline') return pathPoints(`M${attribs.points}`);
  return name === 'path' ? pathPoints(attribs.d ?? '') : [];
}

/** A curve's control points count as corners, so that the polygon covers all that the curve does. */
function pathPoints(path: string): Point[] {
  const points: Point[] = [];
  for (const [, letter = '', rest] of path.matchAll(/([mlthvsqca])([^mlthvsqcaz]*)/gi)) {
    const command = letter.toLowerCase();
    const [numbers, step] = [numbersIn(rest), PATH_STEPS[command] ?? 2];
    for (let from = 0; from + step <= numbers.length; from += step) {
      const [x, y] = points.at(-1) ?? [0, 0];
      const [dx, dy] = letter === command ? [x, y] : [0, 0];
      const own = numbers.slice(command === 'a' ? from + 5 : from, from + step);
      if (command === 'h') points.push([dx + (own[0] ?? 0), y]);
      else if (command === 'v') points.push([x, dy + (own[0] ?? 0)]);
      else for (let at = 0; at < own.length; at += 2) points.push([dx + (own[at] ?? 0), dy + (own[at + 1] ?? 0)]);
    }
  }
  return points;
}

function transformed(point: Point, transform = ''): Point {
  return [...transform.matchAll(/(\w+)\s*\(([^()]*)\)/g)].reduceRight(([x, y], [, kind, values]): Point => {
    const numbers = numbersIn(values);
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = numbers;
    if (kind === 'matrix') return [a * x + c * y + e, b * x + d * y + f];
    if (kind === 'translate') return [x + a, y + b];
    if (kind === 'scale') return [x * a, y * (numbers[1] ?? a)];
    if (kind !== 'rotate') return [Number.NaN, Number.NaN];
    const [sin, cos] = [Math.sin((a * Math.PI) / 180), Math.cos((a * Math.PI) / 180)];
    return [b + (x - b) * cos - (y - c) * sin, c + (x - b) * sin + (y - c) * cos];
  }, point);
}
