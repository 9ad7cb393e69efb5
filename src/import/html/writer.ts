import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { fenced, longestTicks } from '../../markdown/body/code-fence.ts';
import { mediaLink } from '../deck.ts';
import { emphasised, escapeText, withEmphasisMarks } from './inline.ts';
import { listLabel } from './list-label.ts';
import { GAP, type Placeholders } from './placeholders.ts';

const SKIPPED_TAGS = new Set('script style head title template noscript rp svg button select textarea'.split(' '));
const BLOCKS = new Set(
  'div p br hr li dl dt dd tr section article header footer aside main center figure figcaption details summary'.split(
    ' ',
  ),
);
const HIDDEN = /display\s*:\s*none/i;
const BOLD = /font-weight\s*:\s*(?:bold|[6-9]00)/i;
const ITALIC = /font-style\s*:\s*italic/i;
const SOUND = /\[sound:([^[\]]+)\]/g;
const WEB_ADDRESS = /^(?:https?:\/\/|mailto:)/i;
const FIGURES = '0123456789+-−';
const SMALL_FIGURES = { sub: '₀₁₂₃₄₅₆₇₈₉₊₋₋', sup: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻' };
/** Deeper markup gives only its text, so that no nesting can exhaust the stack. */
const MAX_DEPTH = 200;

/**
 * Writes one parsed piece of HTML. Each block stands on a line of its own, with no blank line between.
 * General converters suit documents, not cards: hast-util-to-mdast writes `<b>bold </b>and` as `**bold&#x20;**&#x61;nd`,
 * joins the lines of a table's cell, escapes every `[`, and takes ten times as long.
 */
export class MarkdownWriter {
  readonly media = new Set<string>();
  readonly #placeholders: Placeholders;
  readonly #tags = new Map<string, string>();
  #depth = 0;

  constructor(placeholders: Placeholders) {
    this.#placeholders = placeholders;
  }

  markdown(nodes: readonly AnyNode[]): string {
    const text = escapeText(linesOf(this.#all(nodes)).join('\n'), this.#placeholders);
    return this.#placeholders.restore(withEmphasisMarks(text, this.#placeholders)).replaceAll(GAP, '').trim();
  }

  #all(nodes: readonly AnyNode[]): string {
    if (this.#depth > MAX_DEPTH) return verbatim(nodes);
    this.#depth++;
    let text = '';
    for (const node of nodes) {
      if (isTag(node)) text += this.#element(node);
      else if (isText(node)) {
        text += node.data.replace(SOUND, (_tag, name: string) => this.#sound(name)).replace(/[ \t\r\n\f\u00A0]+/g, ' ');
      }
    }
    this.#depth--;
    return text;
  }

  #element(element: Element): string {
    const { name, attribs, children } = element;
    const { style = '', src = '' } = attribs;
    if (SKIPPED_TAGS.has(name) || HIDDEN.test(style)) return '';
    switch (name) {
      case 'img':
        return this.#picture(src, attribs.alt ?? '');
      case 'audio':
      case 'video':
      case 'source':
      case 'iframe':
        return src ? this.#sound(src) : this.#all(children);
      case 'pre':
        return this.#fence(element);
      case 'code':
      case 'kbd':
      case 'tt':
        return verbatim(children).trim().includes('\n') ? this.#fence(element) : this.#code(verbatim(children));
      case 'ul':
      case 'ol':
        return this.#list(element);
      case 'table':
        return this.#table(element);
      case 'blockquote':
        return this.#block(this.#lines(children).map((line) => `> ${line}`));
      default:
        return this.#styled(element, this.#all(children));
    }
  }

  #styled({ name, attribs: { style = '', href = '', 'data-kept': kept } }: Element, inner: string): string {
    if (name === 'ruby' || name === 'rt') {
      const text = linesOf(inner).join(' ');
      return text && this.#placeholders.keep(`<${name}>`) + text + this.#placeholders.keep(`</${name}>`);
    }
    if (name === 'sub' || name === 'sup') return this.#small(name, inner);
    if (name === 'a' && WEB_ADDRESS.test(href) && inner.trim() !== href) {
      return (
        this.#placeholders.keep('[') +
        (linesOf(inner).join(' ') || href) +
        this.#placeholders.keep(`](${address(href)})`)
      );
    }
    // A heading would end the section that holds the card.
    const isHeading = /^h[1-6]$/.test(name);
    let text = inner;
    if (name === 'i' || name === 'em' || ITALIC.test(style)) text = emphasised(text, 'italic');
    if (name === 'b' || name === 'strong' || isHeading || BOLD.test(style)) text = emphasised(text, 'bold');
    if (name === 's' || name === 'del' || name === 'strike') text = emphasised(text, 'struck');
    if (name === 'u') text = this.#tagged(text, 'u');
    // `styled` has chosen the colours and highlights that mean something.
    if (name === 'mark' && kept !== undefined) text = this.#tagged(text, 'mark');
    if (name === 'font' && kept && /^[a-z]+$/.test(kept)) text = this.#tagged(text, 'font', ` color="${kept}"`);
    if (name === 'td' || name === 'th') return `${text} `;
    return isHeading || BLOCKS.has(name) ? `\n${text}\n` : text;
  }

  /** Markdown has no marks for these, and Obsidian shows the tags. Like emphasis, a tag ends with its line. */
  #tagged(text: string, name: string, attributes = ''): string {
    const [open, close] = [this.#tag(`<${name}${attributes}>`), this.#tag(`</${name}>`)];
    return text.replace(/\S(?:.*\S)?/g, (line) =>
      line.endsWith(GAP) ? line : open + (attributes ? line : line.replaceAll(open, '').replaceAll(close, '')) + close,
    );
  }

  /** One token for each tag, so that a tag within its like can be found. */
  #tag(html: string): string {
    const token = this.#tags.get(html) ?? this.#placeholders.keep(html);
    this.#tags.set(html, token);
    return token;
  }

  #small(name: 'sub' | 'sup', inner: string): string {
    const small = Array.from(inner, (figure) => SMALL_FIGURES[name][FIGURES.indexOf(figure)]);
    if (small.every((figure) => figure !== undefined)) return small.join('');
    return this.#placeholders.keep(`<${name}>`) + inner + this.#placeholders.keep(`</${name}>`);
  }

  #picture(src: string, alt: string): string {
    return src && this.#placeholders.keep(`![${label(alt)}](${this.#target(src)})`);
  }

  #sound(src: string): string {
    return this.#placeholders.keep(`[${src.startsWith('data:') ? 'sound' : label(src)}](${this.#target(src)})`);
  }

  #target(src: string): string {
    if (WEB_ADDRESS.test(src) || src.startsWith('data:')) return address(src);
    this.media.add(src);
    return mediaLink(src);
  }

  #code(text: string): string {
    const code = text.trim();
    const mark = '`'.repeat(longestTicks(code) + 1);
    const pad = mark.length > 1 ? ' ' : '';
    return text.replace(code, () => code && this.#placeholders.keep(mark + pad + code + pad + mark));
  }

  #fence(element: Element): string {
    const code = verbatim(element.children).replace(/^\n+/, '').trimEnd();
    const classes = [element, ...element.children.filter(isTag)].map(({ attribs }) => attribs.class).join(' ');
    const language = /\blang(?:uage)?-([\w+#-]+)/.exec(classes)?.[1] ?? '';
    return code && this.#block([fenced(code, language)]);
  }

  #list({ name, attribs, children }: Element): string {
    let number = Number.parseInt(attribs.start ?? '', 10) || 1;
    let indent = '';
    const lines = children.flatMap((child) => {
      // Editors put a nested list beside its item as often as inside it.
      if (!isTag(child) || child.name !== 'li') return this.#lines([child]).map((line) => indent + line);
      const mark = name === 'ol' ? `${listLabel(number++, attribs)}. ` : '- ';
      indent = ' '.repeat(mark.length);
      return this.#lines(child.children).map((line, index) => (index === 0 ? mark : indent) + line);
    });
    return this.#block(lines);
  }

  #table({ children }: Element): string {
    const parts = children.filter(isTag);
    const rows = parts
      .flatMap((part) => (part.name === 'tr' ? [part] : part.children.filter(isTag)))
      .filter(({ name }) => name === 'tr')
      .map((row) => row.children.filter(isTag));
    const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
    // One row or one column is a layout, not a table.
    if (rows.length < 2 || width < 2) return `\n${this.#all(children)}\n`;
    const lines = rows.map((cells, index) => {
      const texts = cells.map((cell) => this.#lines(cell.children).join('<br>').replaceAll('|', '\\|'));
      return `| ${texts.join(' | ')} |${index === 0 ? ' |'.repeat(width - cells.length) : ''}`;
    });
    lines.splice(1, 0, `|${' --- |'.repeat(width)}`);
    return `${this.#block([...this.#lines(parts.filter(({ name }) => name === 'caption')), ...lines])}${GAP}\n`;
  }

  #lines(nodes: readonly AnyNode[]): string[] {
    const markdown = this.markdown(nodes);
    return markdown === '' ? [] : markdown.split('\n');
  }

  #block(lines: readonly string[]): string {
    return lines.length === 0 ? '' : `\n${this.#placeholders.keep(lines.join('\n'))}${GAP}\n`;
  }
}

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.replace(/ {2,}/g, ' ').trim())
    .filter((line) => line !== '');
}

/** The text with its spaces and line ends as they stand. */
function verbatim(nodes: readonly AnyNode[]): string {
  let text = '';
  const waiting: (AnyNode | 'edge')[] = nodes.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node === 'edge') text += text === '' || text.endsWith('\n') ? '' : '\n';
    else if (isText(node)) text += node.data;
    else if (!isTag(node) || SKIPPED_TAGS.has(node.name)) continue;
    else if (node.name === 'br') text += '\n';
    else {
      const edge = BLOCKS.has(node.name) ? (['edge'] as const) : [];
      for (const next of [...edge, ...node.children.toReversed(), ...edge]) waiting.push(next);
    }
  }
  return text.replaceAll('\u00A0', ' ').replace(/\r\n?/g, '\n');
}

function label(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\[\]`<$*]/g, '\\$&');
}

function address(url: string): string {
  return url.replace(/[ \t\r\n()<>\\]/g, (mark) => `%${mark.charCodeAt(0).toString(16).padStart(2, '0')}`);
}
