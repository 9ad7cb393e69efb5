import { withPlainBrackets } from '../../markdown/body/latex-marks.ts';
import { withoutReadings } from '../../markdown/cards/ruby.ts';
import { captioned, withoutSpeech } from '../../markdown/cards/speech.ts';
import { spansOf } from '../../markdown/scan/spans.ts';

/** A text as a reader sees it. */
interface Visible {
  text: string;
  /** What it has in backticks, and between dollar signs. */
  code: string[];
  math: string[];
}

/** Stands in for a span of code or math while the markup around it is removed. It is itself invisible. */
const SPAN = '\u2063';

/** Each is replaced by its group. None matches `2*3*4`, `__init__` or `[[1, 2]]`, whose marks are meaning. */
const MARKUP = [
  /!\[\[[^[\]\n]{1,200}\.(?:png|jpe?g|gif|svg|webp|mp3|wav|ogg|opus|flac|m4a|mp4|webm)(?:\|[^[\]\n]{0,80})?\]\]()/gi,
  /!\[[^[\]\n]{0,200}\]\([^()\n]{1,300}\)()/g,
  /\[[^[\]\n]{1,200}\.(?:mp3|wav|ogg|opus|flac|m4a|mp4|webm)\]\([^()\n]{1,300}\)()/gi,
  /(?<!!)\[\[[^[\]|\n]{1,200}\|([^[\]\n]{1,200})\]\]/g,
  /(?<![!\w])\[\[(?=[^[\]\n]{0,200}\p{L})(?:[^[\]"#\n]{1,200}\/)?([^[\]"\s][^[\]"\n]{0,200})\]\]/gu,
  /(?<![\w\]])\[([^[\]\n]{1,200})\]\([^()\s]{0,300}[./#][^()\s]{0,300}\)/g,
  /<font color="[^"<>]{1,30}">([^<>]{1,500})<\/font>/g,
  /<mark>([^<>]{1,500})<\/mark>/g,
  /<(?:b|i|u|em|strong|mark)>([^<>]{1,500})<\/(?:b|i|u|em|strong|mark)>/g,
  /(?<![\d*])\*{2,3}(?![\s*])((?:[^*\n]|\*(?!\*)){1,500}?)(?<![\s*])\*{2,3}(?![\d*])/g,
  /(?<![\w*)\\])\*(?![\s*.])([^*\n]{1,500})(?<![\s\\])\*(?![\w*(])/g,
  /(?<!\w)__(?![a-z\d_]{1,80}__)([^_\n]{1,500})__(?!\w)/g,
  /(?<!\w)_(?!\s)([^_\n]{1,500})(?<!\s)_(?!\w)/g,
  /(?<![\w=])==(?!\s)([^=\n]{1,500})(?<!\s)==(?![\w=])/g,
];

export function withoutInvisible(text: string): string {
  const invisible = /\p{Default_Ignorable_Code_Point}/gu;
  return text.replace(invisible, '');
}

/** Without emphasis, link marks, pictures, sounds, speech, readings, comments and characters that take no room. */
export function visible(markdown: string): Visible {
  const source = withPlainBrackets(
    withoutInvisible(withoutReadings(withoutSpeech(markdown) || withoutSpeech(captioned(markdown)))),
  );
  // The start of a review looks at thousands of prompts, and most have no markup.
  if (!/[`$%<[*_=]/.test(source)) return { text: source.trim(), code: [], math: [] };
  const [code, math, literals]: [string[], string[], string[]] = [[], [], []];
  let text = '';
  let at = 0;
  for (const { kind, start, end } of spansOf(source)) {
    // A comment that is all there is must be the answer itself.
    if (kind === 'unclosed' || (kind === 'comment' && end - start === source.trim().length)) continue;
    text += source.slice(at, start);
    at = end;
    if (kind === 'comment') continue;
    const span = source.slice(start, end);
    const opening = /^(?:`+|\$+|<code>)/.exec(span)?.[0] ?? '';
    const inside = span.slice(opening.length, opening === '<code>' ? -'</code>'.length : -opening.length).trim();
    (opening.startsWith('$') ? math : code).push(inside);
    literals.push(inside);
    text += SPAN;
  }
  text = MARKUP.reduce((rest, markup) => rest.replace(markup, '$1'), text + source.slice(at));
  let next = 0;
  return { text: text.replaceAll(SPAN, () => literals[next++] ?? '').trim(), code, math };
}
