import { frontsOf } from '../src/actions/look/reveal.ts';
import { openVault } from '../src/vault/read/open.ts';
import type { TestVault } from './vault.ts';

/** Every card of the vault with its standing, and without a look being recorded. */
export function listedCards(v: TestVault) {
  const vault = openVault(v.context());
  return vault.tree.nodes
    .flatMap((node) => frontsOf(vault, node))
    .map((front) => ({ ...front, front: vault.catalog.question(front.id)?.prompt }));
}
