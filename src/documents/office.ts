import { type AnyNode, type Element, isTag } from 'domhandler';
import { DomUtils, Parser } from 'htmlparser2';
import { basename, dirname, joinPath } from '../core/model/paths.ts';
import { type ZipEntry, zipEntries } from '../import/zip.ts';
import { TOO_MUCH_TEXT, Unreadable } from './document.ts';
import { PrunedTree } from './pruned-tree.ts';

/** In bytes, unpacked. */
const LARGEST_PART = 100 * 1024 * 1024;
/** Bytes that are parsed at a time. */
const STEP = 64 * 1024;
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];

/** The XML parts of a Word or PowerPoint file. */
export class OfficeFile {
  readonly #entries: Map<string, ZipEntry>;

  private constructor(entries: Map<string, ZipEntry>) {
    this.#entries = entries;
  }

  static async open(bytes: Uint8Array): Promise<OfficeFile> {
    if (COMPOUND_FILE.every((byte, at) => bytes[at] === byte)) {
      throw new Unreadable('is locked with a password, or in an older format. Save a copy without one, or as a PDF');
    }
    return new OfficeFile(await zipEntries(bytes));
  }

  /** Empty if the file has no such part. */
  part(name: string | undefined): AnyNode[] {
    return this.scan(name, [], () => {});
  }

  /**
   * Hands over each outermost element that has one of these tags, and then forgets it: a whole book's tree would take
   * gigabytes. Returns the rest of the part.
   */
  scan(name: string | undefined, tags: readonly string[], take: (element: Element) => void): AnyNode[] {
    const entry = this.#entries.get(name ?? '');
    if (entry === undefined) return [];
    if (entry.size > LARGEST_PART) throw new Unreadable(TOO_MUCH_TEXT);
    const bytes = entry.unpack();
    const tree = new PrunedTree(tags, take);
    const parser = new Parser(tree, { xmlMode: true });
    const decoder = new TextDecoder();
    for (let at = 0; at < bytes.length; at += STEP) {
      parser.write(decoder.decode(bytes.subarray(at, at + STEP), { stream: true }));
    }
    parser.end();
    return tree.root.children;
  }

  /** The parts that `from` refers to; `''` is the file itself. `type` is the last word of the relationship's type. */
  related(from: string): { id: string; type: string; name: string }[] {
    const folder = dirname(from);
    return all('Relationship', this.part(joinPath(folder, '_rels', `${basename(from)}.rels`))).map(
      ({ attribs: { Id = '', Type = '', Target = '' } }) => ({
        id: Id,
        type: basename(Type),
        name: joinPath('/', Target.startsWith('/') ? '' : folder, Target).slice(1),
      }),
    );
  }

  partOfType(from: string, type: string): string | undefined {
    return this.related(from).find((one) => one.type === type)?.name;
  }

  /** The document or the presentation. `usual` is its name where the file does not give one. */
  mainPart(usual: string): string {
    const name = this.partOfType('', 'officeDocument') ?? usual;
    if (!this.#entries.has(name)) throw new Error(`${name} is missing`);
    return name;
  }
}

export function all(name: string, within: AnyNode | AnyNode[]): Element[] {
  return DomUtils.getElementsByTagName(name, within);
}

export function first(name: string, within: AnyNode | AnyNode[]): Element | undefined {
  return DomUtils.getElementsByTagName(name, within, true, 1)[0];
}

/** What stands before and after an element's text. Formulas are written as one would type them. */
const AROUND: Readonly<Record<string, readonly [string, string]>> = {
  'a:p': ['', '\n'],
  'w:p': ['', '\n'],
  'a:br': ['\n', ''],
  'w:br': ['\n', ''],
  'w:tab': ['\t', ''],
  'w:noBreakHyphen': ['-', ''],
  'm:num': ['(', ')/'],
  'm:den': ['(', ')'],
  'm:sup': ['^(', ')'],
  'm:sub': ['_(', ')'],
  'm:rad': ['√(', ')'],
  'm:bar': ['', '\u0305'],
  'm:d': ['(', ')'],
  'm:mr': ['[', ']'],
};
/** Elements with no visible text: paragraph properties, tracked deletions, and the fallback copy of a drawing. */
const SKIPPED = new Set(['w:pPr', 'w:del', 'w:moveFrom', 'mc:Fallback']);
const SHIFTS: Readonly<Record<string, string>> = { superscript: '^', subscript: '_' };

export function textIn(node: AnyNode): string {
  if (!isTag(node) || SKIPPED.has(node.name)) return '';
  const { name, children } = node;
  if (/^[awm]:t$/.test(name)) return DomUtils.textContent(node);
  if (name === 'w:tr' || name === 'a:tr') {
    const cells = children.filter((cell) => isTag(cell) && cell.name.endsWith(':tc'));
    return `| ${cells.map((cell) => textIn(cell).trim().replaceAll('\n', ' ')).join(' | ')} |\n`;
  }
  const inside = children.map(textIn).join(name === 'm:mr' ? ' ' : '');
  if (name === 'm:naryPr') return first('m:chr', node)?.attribs['m:val'] ?? '∫';
  if (name === 'm:acc') return inside + (first('m:chr', node)?.attribs['m:val'] ?? '\u0302');
  if (name === 'w:r' || name === 'a:r') {
    const baseline = Math.sign(Number(first('a:rPr', node)?.attribs.baseline ?? 0));
    const shift = SHIFTS[first('w:vertAlign', node)?.attribs['w:val'] ?? ''] ?? ['_', '', '^'][baseline + 1];
    return shift && inside.trim() !== '' ? `${shift}(${inside})` : inside;
  }
  const [before, after] = AROUND[name] ?? ['', ''];
  return name.startsWith('m:') && inside === '' ? '' : before + inside + after;
}
