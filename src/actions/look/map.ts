import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import { queueOf } from '../../core/schedule/queue.ts';
import { CoverageReader } from '../../vault/evidence/coverage.ts';
import { openVault } from '../../vault/read/open.ts';
import { type FoldedMap, mapOf, type Span, siblingsUnder } from '../../views/map.ts';
import { action, nodeInput } from '../action.ts';

export interface VaultMap extends FoldedMap {
  /** Null when all the children of the branch are shown. */
  span: Span | null;
  unreadable: number;
}

const WHOLE_NUMBER = 'expected a whole number from 1.';
const place = z.optional(z.int(WHOLE_NUMBER).check(z.gte(1, WHOLE_NUMBER)));

export const map = action(
  z.strictObject({ branch: z.optional(nodeInput), from: place, to: place }),
  (context, input): VaultMap => {
    const vault = openVault(context);
    const { tree, settings, today } = vault;
    const branch = input.branch === undefined ? null : tree.find(input.branch);
    const siblings = siblingsUnder(tree, branch).length;
    const isPart = input.from !== undefined || input.to !== undefined;
    const span = isPart ? { from: input.from ?? 1, to: Math.min(input.to ?? siblings, siblings) } : null;
    if (span && span.from > span.to) {
      throw new LstackError('not_found', 'That part of the map holds no topics. Open the map again from the top.');
    }
    const folded = mapOf(tree, queueOf(tree, settings, today), { branch, span });
    const coverage = new CoverageReader(vault);
    return {
      ...folded,
      boxes: folded.boxes.map((box) => ('status' in box ? { ...box, coverage: coverage.of(tree.find(box.id)) } : box)),
      span,
      unreadable: tree.unreadable.length,
    };
  },
);
