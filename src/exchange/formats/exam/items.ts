import { lineFinder } from '../../../markdown/line-finder.ts';
import { forgiven } from '../../../quiz/bank/bank.ts';
import { withPlainKeys } from '../../../quiz/bank/fields.ts';
import { parseJsonBank } from '../../../quiz/bank/json-bank.ts';
import { found, isRawItem, type RawItem, textOf } from '../../../quiz/item.ts';
import type { Source } from '../../format.ts';
import type { ForeignItem, Skipped } from '../../haul.ts';
import { whyRefused } from '../../item-faults.ts';
import { listOf, malformed } from '../../json-file.ts';
import { requiredText } from '../../source-files.ts';
import type { Assets } from './assets.ts';

const MARKDOWN_FIELDS = ['question', 'answer', 'explanation', 'hint'];

/** The items that a bank of ours can hold, by id. As there, a slip in one item costs only that one. */
export function readItems(source: Source, file: string, assets: Assets, skipped: Skipped[]): Map<string, ForeignItem> {
  const text = forgiven(requiredText(source, file), true);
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
    // One that is not among the media is listed later, with the place in the vault where it is expected.
    return { ...asset, path: assets.take(written, file) ?? written };
  });
  return changed;
}
