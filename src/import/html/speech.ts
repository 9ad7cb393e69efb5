import { DomUtils, parseDocument } from 'htmlparser2';
import { mayHaveSpeech, SPEECH, speechIn, speechTag } from '../../markdown/cards/speech.ts';
import { escapeText } from './inline.ts';
import type { Placeholders } from './placeholders.ts';

const OPTION = /\b(?:lang|speed|voices)=[\w.,-]+/g;
const UNSAID = /<(rt|rp|script|style)\b[^<>]*>[^<]*<\/\1>|\[sound:[^[\]]*\]/gi;
const LINE_END = /<(?:br|\/?(?:div|p|li|td))\b[^<>]*>/gi;

/** Takes the speech out before the HTML is parsed, as Anki does. `tags` are the finished ones. */
export function protectSpeech(html: string, placeholders: Placeholders): { html: string; tags: string[] } {
  const tags: string[] = [];
  if (!mayHaveSpeech(html)) return { html, tags };
  const rest = html.replace(SPEECH, (_, options: string, inside: string) => {
    const text = DomUtils.textContent(parseDocument(inside.replace(UNSAID, '').replace(LINE_END, ' ')));
    const words = escapeText(text.replace(/\s+/g, ' ').trim(), placeholders);
    if (words === '' && inside !== '') return '';
    const tag = speechTag((options.match(OPTION) ?? []).join(' '), words);
    tags.push(tag);
    return ` ${placeholders.keep(tag)} `;
  });
  return { html: rest, tags };
}

/** Adds the speech of `whole` that was cut from `markdown` along with hidden or repeated text. Anki speaks it still. */
export function withSpeechOf(whole: string, markdown: string, elsewhere = ''): string {
  const lost = speechIn(whole).filter(({ source }) => !markdown.includes(source) && !elsewhere.includes(source));
  if (lost.length === 0) return markdown;
  const joint = /(?:```|\||\$\$)$/.test(markdown) ? '\n' : ' ';
  return (markdown + joint + [...new Set(lost.map(({ source }) => source))].join(' ')).trim();
}

/** A spoken copy of a cloze's text would ask each gap twice. It becomes a tag with no words, which reads the text. */
export function withoutSpokenCopy(html: string): string {
  if (!mayHaveSpeech(html)) return html;
  const shown = html.replace(SPEECH, '');
  return html.replace(SPEECH, (tag, options: string, inside: string) => {
    const gap = /\{\{c\d[\d,]*::/.exec(inside)?.[0];
    return gap !== undefined && shown.includes(gap) ? speechTag(options.trim(), '') : tag;
  });
}
