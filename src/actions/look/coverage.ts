import * as z from 'zod/mini';
import type { Coverage } from '../../core/model/coverage.ts';
import { CoverageReader } from '../../vault/evidence/coverage.ts';
import { openVault } from '../../vault/read/open.ts';
import { action } from '../action.ts';

export type CoverageOf = (id: string) => Coverage | undefined;

/** Gives a function that works out one node's coverage, so that a page pays only for the nodes that it shows. */
export const coverage = action(z.strictObject({}), (context): CoverageOf => {
  const vault = openVault(context);
  const reader = new CoverageReader(vault);
  return (id) => {
    const node = vault.tree.get(id);
    return node && reader.of(node);
  };
});
