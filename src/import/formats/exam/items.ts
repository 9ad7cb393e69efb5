import type { Skipped } from '../../../core/model/finding.ts';
import { dirname, extname, joinPath } from '../../../core/model/paths.ts';
import { retargetLinks } from '../../../markdown/body/links.ts';
import { replaceLinks } from '../../../markdown/body/replace-links.ts';
import { lineFinder } from '../../../markdown/lines.ts';
import { cleanBankText } from '../../../quiz/bank/bank.ts';
import { withPlainKeys } from '../../../quiz/bank/fields.ts';
import { parseJsonBank } from '../../../quiz/bank/parse.ts';
import { found, isRawItem, type RawItem, textOf } from '../../../quiz/questions/item.ts';
import { type ForeignItem, type Media, mediaLink } from '../../deck.ts';
import type { Source } from '../../format.ts';
import { listOf, malformed, mediaIn, NOTE, requiredText, whyRefused } from '../../source-files.ts';

const MARKDOWN_FIELDS = ['question', 'answer', 'explanation', 'hint'];

/** The valid bank items, by id. An invalid item is skipped without affecting the others. */
export function readItems(source: Source, file: string, assets: Assets, skipped: Skipped[]): Map<string, ForeignItem> {
  const text = cleanBankText(requiredText(source, file), true);
  const { entries, offsetOf } = parseJsonBank(text);
  const lineAt = lineFinder(text);
  const placeOf = (index: number): string => `${file} line ${lineAt(offsetOf(index, ''))}`;
  const [first] = entries;
  if (first?.fault !== undefined && entries.every(({ fault }) => fault !== undefined)) {
    throw malformed(placeOf(0), first.fault);
  }
  const items = new Map<string, ForeignItem>();
  for (const [index, { value, fault }] of entries.entries()) {
    const { node: _, ...item } = isRawItem(value) ? withPlainKeys(value) : {};
    const id = textOf(item.id) ?? '';
    const where = id === '' ? placeOf(index) : `${placeOf(index)}, item ${id}`;
    const twin = items.get(id);
    const why =
      fault ??
      (isRawItem(value) ? whyRefused(item) : `it is ${found(value)}; expected an id, a type and a question`) ??
      (twin && `duplicate id, also at ${twin.where}; expected an id of its own`);
    if (why !== undefined) {
      skipped.push({ where, why });
      continue;
    }
    const lost = (path: string): void => {
      skipped.push({ where, why: `${path} is missing, empty or outside the workspace; the item is kept without it` });
    };
    items.set(id, { where, item: withMedia(item, file, assets, lost) });
  }
  return items;
}

function withMedia(item: RawItem, file: string, assets: Assets, lost: (path: string) => void): RawItem {
  const changed = { ...item };
  for (const field of MARKDOWN_FIELDS) {
    const text = item[field];
    if (typeof text === 'string') changed[field] = assets.linked(text, file, lost);
  }
  const listed = listOf(item.assets).filter(isRawItem).map(withPlainKeys);
  if (listed.length === 0) return changed;
  changed.assets = listed.map((asset) => {
    const written = textOf(asset.path) ?? '';
    // An asset that is not among the media is listed later, with the place in the vault where it is expected.
    return { ...asset, path: assets.take(written, file) ?? written };
  });
  return changed;
}

const ELSEWHERE = /^(?:\/|[a-z][a-z\d+.-]*:)/i;

/** The workspace's files that its questions and pages show. */
export class Assets {
  readonly #source: Source;
  readonly #used = new Map<string, Media>();

  constructor(source: Source) {
    this.#source = source;
  }

  get media(): Media[] {
    return [...this.#used.values()];
  }

  /**
   * The media name for the path `written` in the file `from`. Null if that file is missing, empty or outside the
   * source.
   */
  take(written: string, from: string): string | null {
    const path = written.replaceAll('\\', '/');
    if (ELSEWHERE.test(path)) return null;
    const places = [
      joinPath(dirname(from), path),
      joinPath(path),
      joinPath('references', path),
      joinPath(path.replace(/^(?:\.\/)?references\//, '')),
    ];
    const spellings = places.flatMap((place) => [place, place.normalize('NFC'), place.normalize('NFD')]);
    for (const name of new Set(spellings)) {
      if (this.#used.has(name)) return name;
      if (name.startsWith('../') || !this.#source.read(name)?.length) continue;
      this.#used.set(name, mediaIn(this.#source, name));
      return name;
    }
    return null;
  }

  /** Points the pictures and attachments in `from` at the imported media. Calls `lost` for each missing picture. */
  linked(markdown: string, from: string, lost: (target: string) => void): string {
    const text = replaceLinks({ text: markdown, bodyStart: 0 }, ({ kind, embed, target }) => {
      if (!embed || NOTE.test(target) || (kind === 'wiki' && extname(target) === '')) return null;
      const name = this.take(target, from) ?? (kind === 'wiki' ? this.take(`assets/${target}`, from) : null);
      if (name === null) lost(target);
      return name !== null && kind === 'wiki' ? `![](${mediaLink(name)})` : null;
    });
    // `retargetLinks` would escape a media link a second time, so a placeholder stands in until it has run.
    const names: string[] = [];
    const marked = retargetLinks({ text, bodyStart: 0 }, (target, kind) => {
      const name = kind === 'wiki' || NOTE.test(target) ? null : this.take(target, from);
      return name === null ? target : `\uFDD0${names.push(name) - 1}\uFDD0`;
    });
    return marked.replace(/\uFDD0(\d+)\uFDD0/g, (_, place: string) => mediaLink(names[Number(place)] ?? ''));
  }
}
