import { accuracyOf } from '../../core/schedule/accuracy.ts';
import { type Pace, paceOf } from '../../core/schedule/pace.ts';
import type { CardSyntax } from '../../markdown/cards/syntax.ts';
import type { Context, Nodes } from '../context.ts';
import { confidentMissReader } from '../evidence/confident-misses.ts';
import { type ReadTotals, readTotals } from '../evidence/totals.ts';
import { openBanks } from './banks.ts';
import { loadNodes } from './nodes.ts';
import { inspectSettings, openCardSyntax, openSettings, type SettingsAt } from './settings.ts';

export interface Vault extends SettingsAt, Nodes {
  cardSyntax: CardSyntax;
  /** The totals of the evidence, read when they are first asked for. */
  evidence(): ReadTotals;
}

/** Reads every node. A command that needs none is much quicker with `openSettings`. */
export function openVault(context: Context): Vault {
  return withNodes(openSettings(context), context.cache);
}

/** For whatever will be proposed or written: a cached copy may not have heard of the latest edit yet. */
export function openVaultAfresh(context: Context): Vault {
  return withNodes(openSettings(context));
}

/** As `openVaultAfresh`, but impossible settings are left in `settingsProblems` and not refused. */
export function inspectVault(context: Context): Vault {
  return withNodes(inspectSettings(context));
}

function withNodes(opened: SettingsAt, cache?: Context['cache']): Vault {
  const { root, settings } = opened;
  const nodes = cache?.nodes(settings) ?? loadNodes(root, settings);
  let read: ReadTotals | undefined;
  let pace: Pace | undefined;
  const evidence = (): ReadTotals => (read ??= readTotals(root));
  // Set at each opening, as a cached tree outlives changes to the banks and the evidence.
  nodes.tree.useLookups({
    bankOwners: () => openBanks(root, nodes.tree).questions.map(({ node }) => node),
    confidentMisses: confidentMissReader(root, evidence),
    pace: () => (pace ??= paceOf(evidence().totals.timings)),
    accuracy: () => accuracyOf(nodes.tree.nodes, evidence().totals.nodes),
  });
  return { ...opened, ...nodes, cardSyntax: openCardSyntax(root), evidence };
}
