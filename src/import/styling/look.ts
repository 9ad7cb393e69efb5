// What the cascade's values mean for a reader: whether an element's text shows, and how it stands out.
import { color, hsl } from 'd3-color';
import type { Element } from 'domhandler';
import type { Stylesheet } from './stylesheet.ts';

export interface Look {
  /** It takes no room, and nothing inside it can show. */
  isGone: boolean;
  /** It keeps its room, and nothing inside it can show. */
  isFaded: boolean;
  isInvisible: boolean;
  isTiny: boolean;
  /** `#rrggbb`, `transparent`, or '' if it is not known. */
  colour: string;
  background: string;
  /** Whether the background is that of a few words, and not of the card or a box. */
  isHighlighted: boolean;
  isUnderlined: boolean;
  isStruck: boolean;
  /** Only by a stylesheet: the converter reads tags and inline styles itself. */
  isBold: boolean;
  isItalic: boolean;
  isCode: boolean;
  variables: ReadonlyMap<string, string>;
}

export const PAGE: Look = {
  isGone: false,
  isFaded: false,
  isInvisible: false,
  isTiny: false,
  colour: '#000000',
  background: '#ffffff',
  isHighlighted: false,
  isUnderlined: false,
  isStruck: false,
  isBold: false,
  isItalic: false,
  isCode: false,
  variables: new Map(),
};

const ZERO = /^(?:0+\.?0*|\.0+)(?:[a-z]+|%)?$/;
const FAR_OFF = /^-(?:\d{4,}|999)/;
const INLINE = /^(?:span|font|mark|b|i|u|em|strong)$/;
const STYLED_TAGS = /^(?:u|ins|mark|font|pre|code|kbd|tt)$/;

export function lookOf(element: Element, parent: Look, sheet: Stylesheet): Look {
  const { name, attribs } = element;
  const declared = sheet.declaredOn(element);
  if (declared.size === 0 && !STYLED_TAGS.test(name) && !('hidden' in attribs || 'bgcolor' in attribs)) return parent;
  const own = [...declared].filter(([property]) => property.startsWith('--'));
  const variables = own.length > 0 ? new Map([...parent.variables, ...own]) : parent.variables;
  const get = (property: string): string => {
    const value = declared.get(property) ?? '';
    if (value === 'inherit' || value === 'unset') return '';
    return value.replace(
      /var\(\s*([\w-]+)\s*(?:,([^()]*))?\)/g,
      (whole, key: string, fallback?: string) => variables.get(key) ?? fallback?.trim() ?? whole,
    );
  };
  // An animation brings in what starts out unseen.
  const isStill = /^(?:none)?$/.test(get('animation'));
  const isCollapsed =
    (/hidden|clip/.test(get('overflow')) &&
      ['height', 'max-height', 'width', 'max-width'].some((side) => ZERO.test(get(side)))) ||
    /scale[xy]?\(0\)/.test(get('transform')) ||
    /^rect\((?:[01](?:px)?[, ]*){4}\)/.test(get('clip')) ||
    FAR_OFF.test(get('text-indent')) ||
    (/absolute|fixed|relative/.test(get('position')) && (FAR_OFF.test(get('left')) || FAR_OFF.test(get('top'))));
  const display = get('display') || ('hidden' in attribs ? 'none' : '');
  const [visibility, size, lines] = [get('visibility'), get('font-size'), get('text-decoration')];
  const colour = get('color') || (name === 'font' && attribs.color?.replace(/^(?=[\da-f]{6}$)/i, '#')) || '';
  const fill = get('background') || attribs.bgcolor || (name === 'mark' ? 'yellow' : 'none');
  const background = /^(?:none|initial)$/.test(fill) ? 'transparent' : hexOf(fill);
  const isFilled = background !== 'transparent';
  const isInline = INLINE.test(name);
  const isByClass = (property: string, value: RegExp): boolean =>
    isInline && value.test(get(property)) && !attribs.style?.includes(property);
  return {
    isGone: parent.isGone || display === 'none' || get('content-visibility') === 'hidden' || (isStill && isCollapsed),
    isFaded: parent.isFaded || (isStill && (ZERO.test(get('opacity')) || /blur\((?:[2-9]|\d\d)/.test(get('filter')))),
    isInvisible: visibility ? isStill && /hidden|collapse/.test(visibility) : parent.isInvisible,
    isTiny: ZERO.test(size) || (parent.isTiny && /^$|\dem$|%$/.test(size)),
    colour: colour && colour !== 'currentcolor' ? hexOf(colour) : parent.colour,
    background: isFilled ? background : parent.background,
    isHighlighted: isFilled ? isInline && colourName(background) !== '' : parent.isHighlighted,
    isUnderlined:
      parent.isUnderlined ||
      (lines ? name !== 'a' && lines.includes('underline') : name === 'u' || name === 'ins') ||
      (isInline && /^(?!0(?:px)? ).*(?:solid|dotted|dashed|double)/.test(get('border-bottom'))),
    isStruck: parent.isStruck || lines.includes('line-through'),
    isBold: parent.isBold || isByClass('font-weight', /bold|[6-9]00/),
    isItalic: parent.isItalic || isByClass('font-style', /italic/),
    isCode: parent.isCode || /^(?:pre|code|kbd|tt)$/.test(name),
    variables,
  };
}

function hexOf(value: string): string {
  const read = color(value.replace(/^rgb\((\d+) (\d+) (\d+)\)$/, 'rgb($1,$2,$3)'));
  if (!read) return '';
  return read.opacity === 0 ? 'transparent' : read.formatHex();
}

/** Each name with the hue at which it ends. All are colours of HTML, and words that a reader of plain text knows. */
const HUES = Object.entries({
  red: 15,
  orange: 45,
  gold: 70,
  green: 165,
  teal: 195,
  blue: 255,
  purple: 295,
  magenta: 340,
});

/** '' for black, white and grey, which pasted text brings along. */
export function colourName(hex: string): string {
  if (hex === PAGE.colour) return '';
  const { h, s, l } = hsl(hex);
  const chroma = s * (1 - Math.abs(2 * l - 1));
  return chroma > 0.18 ? (HUES.find(([, end]) => h < end)?.[0] ?? 'red') : '';
}

/** Pale enough to stand out from black text. Pasted text brings darker greys, which do not. */
export function isGrey(hex: string): boolean {
  if (hex === PAGE.colour) return false;
  const { l } = hsl(hex);
  return l > 0.45 && l < 0.87 && colourName(hex) === '';
}
