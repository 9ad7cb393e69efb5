import { parseDocument } from 'htmlparser2';
import { PLACEHOLDER_MARKS, Placeholders, protectMath } from './placeholders.ts';
import { protectSpeech, withSpeechOf } from './speech.ts';
import { MarkdownWriter } from './writer.ts';

interface Converted {
  markdown: string;
  /** The names of the pictures and sounds that it links by `mediaLink`. */
  media: string[];
}

const NOT_PLAIN = /[<>&\\[*_`~$%#\t\r\n\f\u00A0\uFDD0-\uFDD8]| {2}|^ ?[-=]/;

/**
 * Converts the HTML of an Anki field or card, with its math and sounds. A blank line would end a card, so the result
 * has none, except in code and after a table.
 */
export function htmlToMarkdown(html: string): Converted {
  if (!NOT_PLAIN.test(html)) return { markdown: html.trim(), media: [] };
  const placeholders = new Placeholders();
  const writer = new MarkdownWriter(placeholders);
  const source = html.replace(PLACEHOLDER_MARKS, '').replace(/&#(?:x0*fd[de][\da-f]|0*(?:649[7-9]\d|6500\d));?/gi, '');
  const speech = protectSpeech(source, placeholders);
  const shown = writer.markdown(parseDocument(protectMath(speech.html, placeholders)).children);
  return { markdown: withSpeechOf(speech.tags.join(' '), shown), media: [...writer.media] };
}

/** As `htmlToMarkdown`, for several pieces whose media are gathered in one set. */
export function markdownGathering(media: Set<string>): (html: string) => string {
  return (html) => {
    const converted = htmlToMarkdown(html);
    for (const name of converted.media) media.add(name);
    return converted.markdown;
  };
}
