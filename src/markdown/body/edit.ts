import { LstackError } from '../../core/errors.ts';
import type { Card } from '../../core/model/card.ts';
import type { Layout } from '../../core/model/layout.ts';
import { asCardsSection, cardsOf } from '../cards/cards.ts';
import type { CardSyntax } from '../cards/syntax.ts';
import { lineEnd } from '../lines.ts';
import { Scanner } from '../scan/scanner.ts';
import { type Body, bodyOf, sectionKey, sectionsNamed, sectionsOf } from './sections.ts';

const LINE_ENDS = /\r\n?|\n/g;
const LIST_ITEM = /^[ \t]*(?:[-+*]|\d+[.)]) /;

/**
 * The node's whole text with `markdown` added at the end of a section; no byte of it is removed. A missing section is
 * made where `sectionOrder` puts it. List items join a list; anything else, and any card, follows a blank line.
 */
export function appendToSection(node: Body, name: string, markdown: string, sectionOrder: readonly string[]): string {
  const { text } = node;
  const eol = lineEnd(text);
  const addition = markdown
    .replace(/^[\r\n]+/, '')
    .trimEnd()
    .replace(LINE_ENDS, eol);
  if (addition === '') return text;
  const sections = sectionsOf(node);
  const section = sectionsNamed(sections, name).at(-1);
  const key = sectionKey(name);
  const keys = sectionOrder.map(sectionKey);
  const later = keys.includes(key) ? keys.slice(keys.indexOf(key) + 1) : [];
  const end =
    section?.end ?? sections.find((next) => later.includes(sectionKey(next.name)))?.headingStart ?? text.length;
  if (end === text.length) refuseUnclosedFence(node);

  const above = text.slice(0, end).trimEnd();
  const lineBreak = text.slice(above.length, end).search(/[\r\n]/);
  const at = lineBreak < 0 ? end : above.length + lineBreak;
  const lastLine = above.slice(Math.max(above.lastIndexOf('\n'), above.lastIndexOf('\r')) + 1);
  // The Spaced Repetition plugin takes a heading that touches a card for a part of it.
  const isCards = key === 'cards';
  const joinsList = !isCards && LIST_ITEM.test(addition) && (LIST_ITEM.test(lastLine) || /^[ \t]/.test(lastLine));
  const touches = section !== undefined && !isCards && (above.length <= section.start || joinsList);
  const before = above === '' ? '' : eol.repeat(touches ? 1 : 2);
  const heading = section ? '' : `## ${sectionOrder[keys.indexOf(key)] ?? name}${eol.repeat(isCards ? 2 : 1)}`;
  const endsBelow = text.slice(at, end).match(LINE_ENDS)?.length ?? 0;
  const after = eol.repeat(Math.max(0, (end < text.length ? 2 : 1) - endsBelow));
  return text.slice(0, at) + before + heading + addition + after + text.slice(at);
}

function refuseUnclosedFence(node: Body): void {
  const scanner = new Scanner(node.text, bodyOf(node));
  while (scanner.next()) {
    if (!scanner.unclosed || scanner.depth > 0) continue;
    throw new LstackError(
      'refused',
      `The code fence on line ${scanner.line} is never closed, so anything added would become code. Close it, then try again.`,
    );
  }
}

/** The Markdown of a one-way card, on one line if it can be. Null when no form of it reads back the same. */
export function writeCard(card: Pick<Card, 'front' | 'back'>, syntax: CardSyntax, layout?: Layout): string | null {
  const front = card.front.replace(LINE_ENDS, '\n').trim();
  const back = card.back.replace(LINE_ENDS, '\n').trim();
  const multiline = [front, syntax.multiline, back, syntax.endMarker].join('\n').trimEnd();
  const inline = [front + syntax.inline + back, `${front} ${syntax.inline} ${back}`];
  const forms = `${front}${back}`.includes('\n') ? [multiline] : [...inline, multiline];
  return (
    forms.find((form) => {
      // Parse it twice over, to expose an unclosed mark that would swallow the next card. Expect only a duplicate.
      const { cards, problems } = cardsOf(
        { ...asCardsSection(`${form}\n\n${form}`), ...(layout && { layout }) },
        syntax,
      );
      const isSame = cards.length === 1 && cards[0]?.front === front && cards[0].back === back;
      return isSame && problems.length === 1 && problems[0]?.rule === 'duplicate-card';
    }) ?? null
  );
}
