import type { Element, ElementContent } from 'hast';
import { raw } from 'hono/html';
import type { HtmlEscapedString as Html } from 'hono/utils/html';
import rehypeStringify from 'rehype-stringify';
import { unified } from 'unified';
import { type Macros, macrosOf, parseSafely } from '../../actions/look/markup.ts';
import { noteMacros } from '../../actions/look/note-macros.ts';
import type { Context } from '../../vault/context.ts';
import { colourCode } from './code.ts';
import { element, text } from './element.ts';
import { type Place, resolveLinks } from './links.ts';
import { drawMasks } from './masks.ts';
import { type Typeset, typeset } from './math.ts';
import { addCallouts, addHighlights } from './obsidian.ts';
import { StandIns } from './stand-ins.ts';
import { addDirections, addStructure, withoutEmptySections } from './structure.ts';

interface Source {
  /** The path in the vault of the file that holds the text. Its links lead from there. */
  from: string;
  /** One for each request: the vault's files are listed once for it. */
  context: Context;
}

/** Characters. remark needs seconds for more, and the server does one thing at a time. */
const LONGEST_RENDERED = 300_000;
const EMBEDS_IN_ONE_TEXT = 50;

/** Only KaTeX's output is raw: a note's own HTML has been parsed and sanitised by then. */
const writer = unified().use(rehypeStringify, { allowDangerousHtml: true }).freeze();

/** Safe to put in a page. It comes in a `<div class="prose">`. */
export function renderMarkdown(markdown: string, source: Source): Html {
  return written(markdown, source, (content) => element('div', { className: ['prose'] }, content));
}

/** A whole note, without the headings that have nothing under them. `empty`, if given, stands for a note that has nothing else. */
export function renderNote(markdown: string, source: Source, empty: string | null): Html {
  return written(markdown, source, (content) => {
    const kept = withoutEmptySections(content);
    return kept.length > 0 || empty === null
      ? element('div', { className: ['prose'] }, kept)
      : element('p', { className: ['muted'] }, [text(empty)]);
  });
}

/** For a label, a term or an option: one paragraph comes as a `<span class="prose">`, with no block around it. */
export function renderInline(markdown: string, source: Source): Html {
  return written(markdown, source, (content) => {
    const [only] = content;
    return content.length === 1 && only?.type === 'element' && only.tagName === 'p'
      ? element('span', { className: ['prose'], dir: 'auto' }, only.children)
      : element('div', { className: ['prose'] }, content);
  });
}

function written(markdown: string, source: Source, wrap: (content: ElementContent[]) => Element): Html {
  const write = (content: ElementContent[]): Html => raw(writer.stringify({ type: 'root', children: [wrap(content)] }));
  try {
    return write(
      contentOf(markdown, {
        ...source,
        within: [`${source.from}#`],
        embedsLeft: { count: EMBEDS_IN_ONE_TEXT },
        contentOf,
      }),
    );
  } catch (error) {
    // The libraries recurse, and quotes nested thousands deep overflow the stack.
    if (error instanceof RangeError) return write(asPlainText(markdown));
    throw error;
  }
}

function contentOf(markdown: string, place: Place): ElementContent[] {
  if (markdown.length > LONGEST_RENDERED) return asPlainText(markdown);
  const standIns = new StandIns(markdown);
  const tree = parseSafely(standIns.markdown);
  // Most texts have no formula, and their note need not be read.
  let macros: Macros | undefined;
  const withMacros: Typeset = (formula) => {
    macros ??= macrosOf(markdown, noteMacros(place.context, place.from));
    return typeset(formula, macros);
  };
  addCallouts(tree);
  addHighlights(tree);
  addStructure(tree, standIns);
  standIns.fill(tree, withMacros);
  drawMasks(tree);
  colourCode(tree, withMacros);
  resolveLinks(tree, place);
  addDirections(tree);
  return tree.children.filter((child) => child.type !== 'doctype');
}

function asPlainText(markdown: string): ElementContent[] {
  const standIns = new StandIns(markdown);
  return [element('pre', { className: ['plain'] }, [text(standIns.restored(standIns.markdown))])];
}
