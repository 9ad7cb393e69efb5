import { posix } from 'node:path';
import { unescape as decoded } from 'node:querystring';
import { linkResolver } from '../../../lint/resolve-link.ts';
import { lineStart } from '../../../markdown/lines.ts';
import { type Link, linksOf } from '../../../markdown/links.ts';
import { type Media, mediaLink } from '../../haul.ts';
import { NOTE, type Shelf } from './shelf.ts';

const ATTACHMENT = /\.(?!md$|markdown$)[a-z][a-z\d]{1,5}$|\.3gp$/i;
/** Marks that would end a wikilink, or show as they are inside one. */
const NO_ALIAS = /[[\]|$`<]/;

/** Points the links of notes at the names that these get, and at media. */
export class Relinker {
  /** By their path in the vault. */
  readonly media = new Map<string, Media>();
  readonly #shelf: Shelf;
  readonly #names: ReadonlyMap<string, string>;
  readonly #files: ReadonlySet<string>;
  readonly #resolve: ReturnType<typeof linkResolver>;

  /** `names` holds the imported notes, by their path in the vault. */
  constructor(shelf: Shelf, names: ReadonlyMap<string, string>) {
    this.#shelf = shelf;
    this.#names = names;
    this.#files = new Set([...shelf.vault.files, ...names.keys()]);
    this.#resolve = linkResolver([...this.#files]);
  }

  nameOf(target: string, from: string): string | undefined {
    return this.#names.get(this.#resolve(target, from) ?? '');
  }

  /** Every line stays where it is. The remarks say which links lead nowhere. */
  relink(text: string, bodyStart: number, from: string): { text: string; remarks: string[] } {
    const lost = { files: new Set<string>(), notes: new Set<string>() };
    let relinked = text;
    // Embeds go first, as one can be the label of a link.
    for (const embeds of [true, false]) {
      const before = relinked;
      let at = 0;
      relinked = '';
      for (const link of linksOf({ text: before, bodyStart })) {
        if (link.embed !== embeds || link.start < at) continue;
        relinked += before.slice(at, link.start) + this.#rewritten(before, link, from, lost);
        at = link.end;
      }
      relinked += before.slice(at);
    }
    const remarks: string[] = [];
    if (lost.files.size > 0) remarks.push(`attachments not found: ${some(lost.files)}`);
    if (lost.notes.size > 0) remarks.push(`links to notes outside the import are now plain text: ${some(lost.notes)}`);
    return { text: relinked, remarks };
  }

  #rewritten(text: string, link: Link, from: string, lost: { files: Set<string>; notes: Set<string> }): string {
    const source = text.slice(link.start, link.end);
    const { target, kind } = link;
    const path = this.#resolve(target, from) ?? '';
    const name = this.#names.get(path);
    const parts = partsOf(source, link);
    const bang = link.embed ? '!' : '';
    if (name === undefined && this.#files.has(path) && !NOTE.test(path)) {
      const address = this.#address(path);
      if (parts !== null)
        return `${bang}[${parts.label || (bang ? '' : posix.basename(path))}](${address}${parts.heading.replace(/[ ()]/g, '')})`;
      return link.embed
        ? source.replace(/(\bsrc=["'])[^"']*/, `$1${address}`)
        : source.replace(/\]:.*/, `]: ${address}`);
    }
    if (name === undefined && ATTACHMENT.test(target) && (link.embed || kind === 'markdown')) {
      lost.files.add(posix.basename(target));
      return source;
    }
    // A wikilink to a note that is not there yet is usual in Obsidian, and works once the note is.
    if (parts === null || (name === undefined && kind === 'wiki')) return source;
    if (name === undefined) {
      lost.notes.add(posix.basename(target, '.md'));
      return parts.label || posix.basename(target, '.md');
    }
    const { label, heading } = parts;
    if (NO_ALIAS.test(label)) return `${label} (${bang}[[${name}${heading}]])`;
    const bar = /^[> \t]*\|/.test(text.slice(lineStart(text, link.start), link.start)) ? '\\|' : '|';
    return `${bang}[[${name}${heading}${label === '' || label === name ? '' : bar + label}]]`;
  }

  #address(path: string): string {
    this.media.set(path, { name: path, bytes: () => this.#shelf.vault.read(path) ?? new Uint8Array() });
    return mediaLink(path);
  }
}

/** Null for an `<img>` and for the definition of a reference. */
function partsOf(source: string, { kind, embed }: Link): { label: string; heading: string } | null {
  const inner = source.slice(embed ? 1 : 0);
  if (kind === 'wiki') {
    const [destination = '', ...label] = inner.slice(2, -2).split(/\\?\|/);
    return { label: label.join('|'), heading: /#.*/.exec(destination)?.[0] ?? '' };
  }
  const middle = inner.lastIndexOf('](');
  if (!inner.startsWith('[') || middle < 0) return null;
  const heading = /#[^>"]*/.exec(inner.slice(middle, -1))?.[0] ?? '';
  return { label: inner.slice(1, middle), heading: decoded(heading).trim() };
}

/** The first few, and how many more there are. */
export function some(names: Iterable<string>): string {
  const all = [...names];
  return all.length > 4 ? `${all.slice(0, 3).join(', ')} and ${all.length - 3} more` : all.join(', ');
}
