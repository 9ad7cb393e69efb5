// Rewrites a card's HTML so that its tags alone say what a reader sees. The text is spliced, not parsed and written
// out again, as math and cloze marks are no HTML.
import { type AnyNode, Element, isTag, isText } from 'domhandler';
import { parseDocument } from 'htmlparser2';
import { hasCloze } from '../anki-cloze.ts';
import { withMathMasked } from '../html/placeholders.ts';
import { colourName, isGrey, type Look, lookOf, PAGE } from './look.ts';
import { Stylesheet } from './stylesheet.ts';

export interface Page {
  sheet: Stylesheet;
  /** The classes of `body`. */
  classes: string;
  /** `copy` is the front as the back shows it. */
  side: 'front' | 'back' | 'copy';
  /** What becomes of hidden text. `revealed` shows that of fields, as a click would. */
  hidden: 'dropped' | 'revealed' | 'shown';
  /** Whether to keep a colour that covers a whole field. It is asked with '' for a field without one. */
  keepsColour: (field: string, colour: string) => boolean;
}

export interface Styled {
  html: string;
  /** Whether some of a field was hidden. */
  hides: boolean;
  /** Whether a field has a drawing, or underlined code, which Markdown cannot hold. */
  loses: boolean;
}

interface Range {
  start: number;
  end: number;
}

interface Field extends Range {
  name: string;
}

/** Text or a picture, with one look, from one field or from the template. */
interface Run extends Range {
  look: Look;
  isText: boolean;
  /** Furigana, which is often grey, and leaves no gap if it is hidden. */
  isReading?: boolean;
  /** The colour that the template gives to the whole field. */
  ink?: string;
}

type Edit = Range & { text: string };

const FIELD = /\uFDE8([^\uFDE9]*)\uFDE9([^\uFDEA]*)\uFDEA/g;
const CLOZE_MARK = /\{\{c\d[\d,]*::|::[^{}]*\}\}|::|\}\}/g;
const WORDS = /[^\s\0](?:[^\0]*[^\s\0])?/g;
const NO_WORDS = /^(?:\s|&nbsp;|\[sound:[^[\]]*\]|\{\{c\d[\d,]*::|\}\})*$/;
const UNREAD = /^(?:script|style|template|title|button|select|textarea)$/;
const NO_RULES = new Stylesheet('');
const MAX_DEPTH = 200;
/** How a question names a colour: "the red word". */
const NAMES: Readonly<Record<string, RegExp>> = {
  red: /\b(?:red|roj[oa]|rouge|rote?[nrs]?|ross[oa]|vermelh[oa])\b|[红紅赤]|красн/i,
  green: /\b(?:green|verde|verte?|grüne?[nrs]?)\b|[绿綠緑]|зел[её]н/i,
  blue: /\b(?:blue?|azul|bleue?|blaue?[nrs]?)\b|[蓝藍]|青[い色字]|син(?:ий|ее|им)/i,
  orange: /\b(?:orange|brown)\b/i,
  gold: /\byellow\b/i,
  purple: /\b(?:purple|violet)\b/i,
  magenta: /\b(?:pink|purple|magenta)\b/i,
};

/** Marks a field's HTML within a side, with code points that no text uses. `styled` takes them out. */
export function asField(name: string, html: string): string {
  return `\uFDE8${name}\uFDE9${html.replace(/[\uFDE8-\uFDEA]/g, '')}\uFDEA`;
}

/** A field without its note type, as in a text export. */
export function styledField(html: string, side: 'front' | 'back'): string {
  if (!/<(?:font|mark|ins)\b|<[^<>]*\s(?:style|hidden)\b/i.test(html)) return html;
  const hidden = side === 'front' ? 'dropped' : 'revealed';
  return styled(asField('', html), { sheet: NO_RULES, classes: '', side, hidden, keepsColour: () => false }).html;
}

export function styled(marked: string, page: Page): Styled {
  const fields: Field[] = [];
  let removed = 0;
  const html = marked.replace(FIELD, (whole, name: string, inside: string, at: number) => {
    fields.push({ name, start: at - removed, end: at - removed + inside.length });
    removed += whole.length - inside.length;
    return inside;
  });
  const masked = withMathMasked(html);
  const { runs, edits, ...found } = runsOf(masked, fields, page);
  let { hides, loses } = found;
  const isUnseen = ({ look, isText }: Run): boolean =>
    look.isFaded || look.isInvisible || (isText && (look.isTiny || look.colour === 'transparent'));
  const outside = new Set(runs);
  const words = runs.flatMap(({ start, end, isText }) => (isText ? html.slice(start, end) : [])).join(' ');

  for (const field of fields) {
    const own = runs.filter(({ start }) => start >= field.start && start < field.end);
    // A whole field in the card's own colour was written in night mode. A few words in it are a spoiler.
    const blends = ({ look, isText }: Run): boolean => isText && look.colour !== '' && look.colour === look.background;
    const hasSpoiler = own.some((run) => run.isText && !blends(run));
    const isHidden = (run: Run): boolean =>
      isUnseen(run) || (blends(run) && (hasSpoiler || run.look.background !== PAGE.background));
    // A spoiler is read by selecting it, so the answer has it.
    const isDropped = (run: Run): boolean =>
      page.hidden === 'dropped' &&
      (page.side === 'front' ? isHidden(run) : isUnseen(run) && run.look.colour !== 'transparent');
    const texts = own.filter((run) => run.isText && !isHidden(run));
    const differ = (of: (look: Look) => unknown): boolean => new Set(texts.map(({ look }) => of(look))).size > 1;
    const colour = colourName(texts[0]?.look.colour ?? PAGE.colour);
    const keeps = {
      colour:
        differ((look) => colourName(look.colour)) ||
        (texts.length > 0 && page.keepsColour(field.name, colour)) ||
        (NAMES[colour]?.test(words) === true && runs.some(({ look }) => colourName(look.colour) !== colour)),
      mark: differ((look) => look.isHighlighted) || /highlight/i.test(words),
      bold: differ((look) => look.isBold),
      italic: differ((look) => look.isItalic),
    };
    const hasPlainInk = texts.some(({ look }) => !isGrey(look.colour) && colourName(look.colour) === '');
    // A red word in a navy field stands out without a mark on all the others.
    const ink = colourName(texts[0]?.ink ?? PAGE.colour);
    const isInkPlain =
      ink !== '' &&
      differ((look) => colourName(look.colour)) &&
      texts.every(({ look }) => colourName(look.colour) !== '') &&
      !page.keepsColour(field.name, ink) &&
      !NAMES[ink]?.test(words);
    for (const run of own) {
      const kept = isInkPlain && colourName(run.look.colour) === ink ? { ...keeps, colour: false } : keeps;
      const { start, end, look } = run;
      outside.delete(run);
      if (isDropped(run)) {
        hides = true;
        edits.push({
          start,
          end,
          text:
            page.side === 'front' && texts.length > 0 && run.isText && !run.isReading && !look.isTiny ? ' [...] ' : '',
        });
      } else if (look.isCode) loses ||= look.isUnderlined;
      else if (run.isText && !isHidden(run))
        edits.push(...marksAround(run, masked, tagsOf(look, kept, hasPlainInk && !run.isReading)));
    }
  }
  if (page.hidden !== 'shown') for (const run of outside) if (isUnseen(run)) edits.push({ ...run, text: '' });
  return { html: edited(html, edits), hides, loses };
}

function tagsOf(
  look: Look,
  keeps: Record<'colour' | 'mark' | 'bold' | 'italic', boolean>,
  keepsGrey: boolean,
): string[] {
  const colour = keepsGrey && isGrey(look.colour) ? 'gray' : keeps.colour && colourName(look.colour);
  return [
    keeps.bold && look.isBold && 'b',
    keeps.italic && look.isItalic && 'i',
    look.isStruck && 's',
    look.isUnderlined && 'u',
    keeps.mark && look.isHighlighted && 'mark data-kept=""',
    colour && `font data-kept="${colour}"`,
  ].flatMap((tag) => tag || []);
}

/** No tag goes across the edge of a cloze's blank. */
function marksAround({ start, end }: Range, html: string, tags: readonly string[]): Edit[] {
  if (tags.length === 0) return [];
  const open = tags.map((tag) => `<${tag}>`).join('');
  const close = tags.reduce((inner, tag) => `</${tag.split(' ')[0]}>${inner}`, '');
  const text = html.slice(start, end);
  const parted = hasCloze(html) ? text.replace(CLOZE_MARK, (mark) => '\0'.repeat(mark.length)) : text;
  // The spaces at a run's ends go inside, so that its marks can join those of the next run.
  const parts = parted === text ? [{ 0: text, index: 0 }] : [...parted.matchAll(WORDS)];
  return parts.flatMap(({ 0: part, index }) => [
    { start: start + index, end: start + index, text: open },
    { start: start + index + part.length, end: start + index + part.length, text: close },
  ]);
}

/** The runs that take room, and the edits that take out the rest. */
function runsOf(
  html: string,
  fields: readonly Field[],
  page: Page,
): Omit<Styled, 'html'> & { runs: Run[]; edits: Edit[] } {
  const runs: Run[] = [];
  const edits: Edit[] = [];
  const found = { hides: false, loses: false };
  const edges = fields.flatMap(({ start, end }) => [start, end]);
  const visit = (node: AnyNode, parent: Look, depth: number, ink: string): void => {
    const [start, end] = [node.startIndex ?? 0, (node.endIndex ?? html.length) + 1];
    if (isText(node)) {
      const isReading = node.parent !== null && isTag(node.parent) && node.parent.name === 'rt';
      let from = start;
      for (const to of [...edges.filter((edge) => edge > start && edge < end), end]) {
        if (!NO_WORDS.test(html.slice(from, to)))
          runs.push({ start: from, end: to, look: parent, isText: true, isReading, ink });
        from = to;
      }
    }
    if (!isTag(node) || UNREAD.test(node.name) || depth > MAX_DEPTH) return;
    let look = lookOf(node, parent, page.sheet);
    const hasField = (): boolean =>
      fields.some((field) => field.start < end && field.end > start && field.end > field.start);
    // Of two `style` attributes, the first counts.
    const restyle = (style: string): void => {
      const at = start + 1 + node.name.length;
      if (node.startIndex !== null && html[start + 1] !== '/')
        edits.push({ start: at, end: at, text: ` style="${style}" ` });
    };
    const isField = (): boolean => fields.some((field) => field.start <= start && start < field.end);
    const isHiddenInline = /display\s*:\s*none/i.test(node.attribs.style ?? '');
    // The layout puts the fields behind a back's buttons after the answer. On a scripted front they are data.
    if (look.isGone && isHiddenInline && (page.hidden === 'shown' || (page.side === 'back' && !isField()))) return;
    if (look.isGone) {
      if (page.hidden === 'dropped' || (page.hidden === 'revealed' && !hasField())) {
        found.hides ||= hasField();
        restyle('display:none');
        if (node.startIndex !== null) return;
      }
      look = { ...look, isGone: false };
    }
    if (isHiddenInline) restyle('');
    if (node.name === 'svg') found.loses ||= isField();
    else if (node.name === 'img') runs.push({ start, end, look, isText: false });
    else for (const child of node.children) visit(child, look, depth + 1, isField() ? ink : look.colour);
  };
  const { children } = parseDocument(html, { withStartIndices: true, withEndIndices: true });
  // Anki's own page, on a computer.
  const card = holding('div', { id: 'qa' }, children);
  visit(holding('html', { class: 'win' }, [holding('body', { class: page.classes }, [card])]), PAGE, 0, PAGE.colour);
  return { runs, edits, ...found };
}

function holding(name: string, attribs: Record<string, string>, children: Element['children']): Element {
  const element = new Element(name, attribs, children);
  for (const child of children) child.parent = element;
  return element;
}

function edited(html: string, edits: readonly Edit[]): string {
  let written = '';
  let from = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    written += html.slice(from, start) + text;
    from = Math.max(from, end);
  }
  return written + html.slice(from);
}
