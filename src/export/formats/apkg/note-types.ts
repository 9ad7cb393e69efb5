import type { ExportedCard } from '../../cards.ts';

/**
 * The note types of a package. Anki matches a type by its id, fields and templates, and skips a known note that comes
 * with another type. So none of these may change, and none may have the id of a type of the learner's.
 */
export interface NoteType {
  id: number;
  name: string;
  isCloze?: true;
  /** Anki edits the masks of such a type in its own editor. */
  isOcclusion?: true;
  fields: readonly string[];
  templates: readonly { name: string; qfmt: string; afmt: string }[];
}

const FIRST_ID = 1_767_225_600_000;
const EXTRA = '{{#Extra}}<hr id=extra>{{Extra}}{{/Extra}}';
const FORMS = {
  'one-way': { number: 10, name: 'Basic' },
  'two-way': { number: 20, name: 'Two-way' },
  cloze: { number: 30, name: 'Cloze' },
};

/** In Anki the template decides whether an answer is typed, so each choice of typed directions is a type of its own. */
export function noteTypeOf({ form, asked }: ExportedCard): NoteType {
  const forward = asked[0]?.isTyped === true;
  const reverse = form === 'two-way' && asked[1]?.isTyped === true;
  const id = FIRST_ID + FORMS[form].number + Number(forward) + 2 * Number(reverse);
  const direction = form !== 'two-way' || forward === reverse ? '' : forward ? ' forward' : ' in reverse';
  const name = `lstack ${FORMS[form].name}${forward || reverse ? ` (typed${direction})` : ''}`;
  if (form === 'cloze') {
    const qfmt = `{{cloze:Text}}${forward ? '<br>{{type:cloze:Text}}' : ''}`;
    const templates = [{ name: 'Cloze', qfmt, afmt: `${qfmt}{{#Extra}}<br>{{Extra}}{{/Extra}}` }];
    return { id, name, isCloze: true, fields: ['Text', 'Extra'], templates };
  }
  const templates = [templateOf('Card 1', 'Front', 'Back', forward)];
  if (form === 'two-way') templates.push(templateOf('Card 2', 'Back', 'Front', reverse));
  return { id, name, fields: ['Front', 'Back', 'Extra'], templates };
}

function templateOf(name: string, front: string, back: string, isTyped: boolean): NoteType['templates'][number] {
  return isTyped
    ? { name, qfmt: `{{${front}}}\n{{type:${back}}}`, afmt: `{{${front}}}<hr id=answer>{{type:${back}}}${EXTRA}` }
    : { name, qfmt: `{{${front}}}`, afmt: `{{FrontSide}}<hr id=answer>{{${back}}}${EXTRA}` };
}

/** Anki's reviewer draws the masks, and finds its elements by these ids. */
const MASKED = `{{#Header}}<div>{{Header}}</div>{{/Header}}
<div style="display: none">{{cloze:Occlusion}}</div>
<div id="image-occlusion-container">{{Image}}<canvas id="image-occlusion-canvas"></canvas></div>
<script>anki.imageOcclusion.setup();</script>`;
/** The number of Image Occlusion among Anki's stock types. */
const STOCK_OCCLUSION = 6;

export const OCCLUSION: NoteType = {
  id: FIRST_ID + 40,
  name: 'lstack Image Occlusion',
  isCloze: true,
  isOcclusion: true,
  fields: ['Occlusion', 'Image', 'Header', 'Back Extra', 'Comments'],
  templates: [
    { name: 'Masks', qfmt: MASKED, afmt: `${MASKED}{{#Back Extra}}<div>{{Back Extra}}</div>{{/Back Extra}}` },
  ],
};

const CSS = `.card { font-family: sans-serif; font-size: 20px; line-height: 1.5; text-align: center; }
ul, ol, pre, table { text-align: start; }
.cloze { font-weight: bold; color: blue; }
.nightMode .cloze { color: lightblue; }
`;

/** As `col.models` holds it. Its `mod` is 0, so that a later package leaves the learner's own styling alone. */
export function modelOf({ id, name, isCloze, isOcclusion, fields, templates }: NoteType): object {
  const look = { sticky: false, rtl: false, font: 'Arial', size: 20 };
  return {
    id,
    name,
    type: isCloze ? 1 : 0,
    ...(isOcclusion && { originalStockKind: STOCK_OCCLUSION }),
    mod: 0,
    usn: 0,
    sortf: 0,
    did: null,
    css: CSS,
    flds: fields.map((field, ord) => ({ name: field, ord, ...look, ...(isOcclusion && { tag: ord }) })),
    tmpls: templates.map((template, ord) => ({ ...template, ord, bqfmt: '', bafmt: '', did: null })),
    latexPre: '',
    latexPost: '',
    req: isCloze ? [] : templates.map((_, ord) => [ord, 'any', [ord]]),
  };
}
