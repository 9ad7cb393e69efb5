import { nameKey } from '../../core/natural-order.ts';
import { retargetLinks } from '../../markdown/links.ts';
import { isRawItem, type RawItem, textOf } from '../../quiz/item.ts';
import type { MediaShelf } from './media-shelf.ts';

export const BANK_FOLDER = 'problems/bank';

/** Makes the source's links lead to their places in the vault. */
export class Linker {
  readonly #shelf: MediaShelf;
  readonly #byName: ReadonlyMap<string, { id: string }>;

  constructor(shelf: MediaShelf, byName: ReadonlyMap<string, { id: string }>) {
    this.#shelf = shelf;
    this.#byName = byName;
  }

  /** For Markdown in the file `from`. The names of the media that it shows are added to `media`. */
  textFor(from: string, media: Set<string>): (markdown: string) => string {
    return (markdown) => this.#shelf.linked(this.#retargeted(markdown), from, media);
  }

  /** As a file directly in the banks' folder holds it. */
  item(item: RawItem, media: Set<string>): RawItem {
    const change = this.textFor(`${BANK_FOLDER}/bank.json`, media);
    const changed = (value: unknown): unknown =>
      typeof value === 'string' ? change(value) : Array.isArray(value) ? value.map(changed) : value;
    const placed = (asset: unknown): unknown => {
      const name = isRawItem(asset) ? textOf(asset.path) : undefined;
      if (name === undefined || !isRawItem(asset)) return asset;
      media.add(name);
      return { ...asset, path: this.#shelf.pathOf(name) };
    };
    return Object.fromEntries(
      Object.entries(item).map(([key, value]) => [
        key,
        key === 'assets' && value ? [value].flat().map(placed) : changed(value),
      ]),
    );
  }

  #retargeted(text: string): string {
    if (this.#byName.size === 0 || !text.includes('[[')) return text;
    return retargetLinks({ text, bodyStart: 0 }, (target, kind) => {
      const name = nameKey(target).replace(/\.md$/, '');
      const named = this.#byName.get(name) ?? this.#byName.get(name.slice(name.lastIndexOf('/') + 1));
      return kind !== 'wiki' || named === undefined || nameKey(named.id) === name ? target : named.id;
    });
  }
}
