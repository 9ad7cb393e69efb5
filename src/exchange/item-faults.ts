import { Tree } from '../core/tree.ts';
import { readBankItem, type Surroundings } from '../quiz/bank/bank-item.ts';
import { Owners } from '../quiz/bank/owners.ts';
import type { RawItem } from '../quiz/item.ts';

const NO_VAULT: Surroundings = { file: '', owners: new Owners(new Tree([], [])), findAsset: () => null };

/** Why the bank reader would refuse this item, which names no node. Null if it would not. */
export function whyRefused(item: RawItem): string | null {
  const read = readBankItem(item, NO_VAULT);
  return Array.isArray(read) ? read.map(({ problem }) => problem).join('; and ') : null;
}
