import { counted } from '../../../core/counted.ts';
import { asField, type Page, styled } from '../../styling/styled.ts';
import { Stylesheet } from '../../styling/stylesheet.ts';
import type { NoteType } from './collection.ts';
import type { ReadMedia } from './enhanced-occlusion.ts';
import { parseTemplate, partsOf, render, type Template, type TemplateValues } from './template.ts';

const SCRIPT = /<script\b|<[^<>]*\s(?:on[a-z]+\s*=|href=["']?javascript:)/i;
const STYLE = /<style\b[^<>]*>([\s\S]*?)<\/style>|<link\b[^<>]*\bhref=["']?([^"'<> ]+\.css)/gi;
const IMPORT = /@import\s+(?:url\(\s*)?["']?([^"'()\s;]+)["']?\s*\)?\s*;?/gi;
const SIZED = /<(big|small|(?:font|span)(?=[^<>]*(?:\b(?:size|face)=|font-(?:size|family))))\b[^<>]*>[^<]+<\/\1>/i;
const FRONT_EDGE = '<!--front-->';

/** Shows the sides of one card template as Anki's page would. `ord` is a card's, from 0. */
export class CardStyling {
  /** A script shows the whole front, so what the styling hides there is only hidden until it has run. */
  isFrontByScript = false;
  /** The notes to make again if `hasColourCode`, since a colour of theirs was taken for decoration. */
  readonly faded = new Set<string>();
  /** The note whose sides are being made. */
  note = '';
  /** Whether a rule is for one card alone, as with `.card2`. */
  readonly namesCards: boolean;
  readonly #css: string;
  readonly #readMedia: ReadMedia;
  readonly #back: Template;
  /** The front's `<style>` and scripts reach the back through `{{FrontSide}}`. */
  readonly #carried: string;
  readonly #sheets = new Map<string, Stylesheet>();
  /** By side and field: the colours that cover that field whole. */
  readonly #colours = new Map<string, Set<string>>();
  #coded = new Set<string>();
  readonly #doubtful = new Set<string>();
  readonly #lossy = new Set<string>();
  readonly #sized = new Set<string>();

  constructor(css: string, { front, back }: NoteType['templates'][number], readMedia: ReadMedia) {
    this.#css = css;
    this.namesCards = /\.card\d|@import|<link\b/i.test(css + front + back);
    this.#readMedia = readMedia;
    this.#back = parseTemplate(back);
    const hasFront = partsOf(this.#back).some(({ field }) => field === 'FrontSide');
    this.#carried = hasFront ? (front.match(STYLE) ?? []).join('') + (SCRIPT.test(front) ? '<script>' : '') : '';
  }

  /** `revealed` is the front as the back shows it, if the front hides some of a field. */
  front(template: Template, filling: TemplateValues, ord: number): { html: string; revealed: string } {
    const noting: TemplateValues['slot'] = (one) => {
      const field = filling.slot(one);
      if (this.note && hasSizedPart(field)) this.#sized.add(this.note);
      return field;
    };
    const marked = render(template, withFields({ ...filling, slot: noting }));
    const page = this.#page(marked, ord, 'front');
    const { html, hides } = this.#styled(marked, { ...page, hidden: this.isFrontByScript ? 'shown' : 'dropped' });
    if (!hides) return { html, revealed: '' };
    if (/<script\b/i.test(marked) && this.note) this.#doubtful.add(this.note);
    const { slot, shows } = withFields(filling);
    const framed = FRONT_EDGE + marked + FRONT_EDGE;
    const back = render(this.#back, { shows, slot: (one) => (one.field === 'FrontSide' ? framed : slot(one)) });
    // Without `{{FrontSide}}`, what a click shows on the front still belongs to the card.
    const whole = back.includes(FRONT_EDGE) ? back : page.hidden === 'revealed' ? framed : '';
    const again = styled(whole, { ...this.#page(whole, ord, 'back'), side: 'copy', keepsColour: page.keepsColour });
    return { html, revealed: again.html.split(FRONT_EDGE)[1] ?? '' };
  }

  back(template: Template, filling: TemplateValues, ord: number): string {
    const marked = render(template, withFields(filling));
    return this.#styled(marked, this.#page(this.#carried + marked, ord, 'back')).html;
  }

  /**
   * Call it once every note is made. A colour that differs from note to note is a code, such as for a noun's gender,
   * and is kept from now on. An answer that is merely coloured on some notes has none.
   */
  hasColourCode(): boolean {
    const isCode = ([key, colours]: [string, Set<string>]): boolean =>
      [...colours].filter((colour) => colour !== '' || key.startsWith('front')).length > 1;
    this.#coded = new Set([...this.#colours].filter(isCode).map(([key]) => key.slice(key.indexOf(' ') + 1)));
    return this.#coded.size > 0;
  }

  /** Sentences for the preview on what may differ from Anki. `name` is that of the note type. */
  warnings(name: string): string[] {
    const notes = (ids: ReadonlySet<string>): string =>
      `${counted(ids.size, 'note')} of the type "${name}", such as note ${[...ids][0]}`;
    return [
      this.#doubtful.size > 0 &&
        `In ${notes(this.#doubtful)}, the front hides text that its script may show. That text is in the answer.`,
      this.isFrontByScript && `Only a script shows the front of the type "${name}", so all its fields are asked.`,
      this.#lossy.size > 0 && `In ${notes(this.#lossy)}, an SVG drawing or an underline in code is left out.`,
      this.#sized.size > 0 &&
        `In ${notes(this.#sized)}, a size or font that sets words of the question apart is left out.`,
      [...this.#sheets.values()].some(({ addsWords }) => addsWords) &&
        `The styling of the type "${name}" adds words of its own, which are left out.`,
    ].flatMap((sentence) => sentence || []);
  }

  #styled(marked: string, page: Page): { html: string; hides: boolean } {
    const made = styled(marked, page);
    if (made.loses && this.note) this.#lossy.add(this.note);
    return made;
  }

  #page(html: string, ord: number, side: 'front' | 'back'): Page {
    const own = Array.from(html.matchAll(STYLE), ([, css, file]) => css ?? `@import "${file}";`).join('\n');
    const sheet = this.#sheets.get(own) ?? this.#sheetOf(own);
    const keepsColour = (field: string, colour: string): boolean => {
      if (this.note === '') return false;
      const key = `${side} ${field}`;
      this.#colours.set(key, (this.#colours.get(key) ?? new Set<string>()).add(colour));
      if (colour !== '') this.faded.add(this.note);
      return this.#coded.has(field);
    };
    const canReveal = sheet.canReveal || SCRIPT.test(html) || /<script\b/i.test(this.#css);
    return { sheet, side, classes: `card card${ord + 1}`, hidden: canReveal ? 'revealed' : 'dropped', keepsColour };
  }

  #sheetOf(own: string): Stylesheet {
    const css = `${this.#css.replace(/<script\b[\s\S]*?<\/script>|<\/?style>/gi, '')}\n${own}`;
    const sheet = new Stylesheet(css.replace(IMPORT, (_, file: string) => this.#readMedia(file) ?? ''));
    this.#sheets.set(own, sheet);
    return sheet;
  }
}

function withFields({ slot, shows }: TemplateValues): TemplateValues {
  return { shows, slot: (one) => asField(one.field, slot(one)) };
}

/** Whether some words of a field, but not all, have a size or font of their own, as in "the large word?". */
function hasSizedPart(field: string): boolean {
  return (
    SIZED.test(field) &&
    field
      .replace(SIZED, '')
      .replace(/<[^<>]*>|&nbsp;/g, '')
      .trim() !== ''
  );
}
