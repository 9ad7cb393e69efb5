import type { Day } from '../day.ts';
import { MINUTES_PER_NEW_NODE, MINUTES_PER_REVIEW } from '../load.ts';
import { isProven, type Node } from '../node.ts';
import { passes } from '../result.ts';
import type { Settings } from '../settings.ts';
import type { Tree } from '../tree.ts';
import { pathTo } from './path.ts';

/** In the order in which the last hours are best spent. */
const REASONS = ['failed', 'untested', 'unread', 'oldest'] as const;

export interface LastLook {
  node: Node;
  why: (typeof REASONS)[number];
  minutes: number;
}

/** What to do when no time is left for spacing: weak nodes, then unread ones, then those tested longest ago. */
export function lastLooks(tree: Tree, scope: readonly Node[], settings: Settings, today: Day): LastLook[] {
  const inScope = new Set(scope);
  const unproven = pathTo(tree, scope).steps.filter((node) => inScope.has(node));
  const proven = scope
    .filter(({ fields }) => isProven(fields.status))
    .sort((a, b) => (a.fields.last_tested ?? '').localeCompare(b.fields.last_tested ?? ''));
  const looks = [...unproven, ...proven].flatMap((node): LastLook[] => {
    const { status, last_result, last_tested } = node.fields;
    const look = (why: LastLook['why'], minutes = MINUTES_PER_REVIEW): LastLook[] => [{ node, why, minutes }];
    if (last_result !== null && !passes(last_result, settings.scheduling.pass_threshold)) return look('failed');
    if (last_tested === null) return status === 'new' ? look('unread', MINUTES_PER_NEW_NODE) : look('untested');
    return last_tested < today ? look('oldest') : [];
  });
  return REASONS.flatMap((reason) => looks.filter(({ why }) => why === reason));
}
