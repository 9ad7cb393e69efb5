import type { CardSyntax } from '../markdown/card-syntax.ts';
import { openCardSyntax } from './card-syntax-file.ts';
import type { Context } from './context.ts';
import { loadNodes, type Nodes } from './load-nodes.ts';
import { inspectSettings, openSettings, type SettingsAt } from './open-settings.ts';

export interface Vault extends SettingsAt, Nodes {
  cardSyntax: CardSyntax;
}

/** Reads every node. A command that needs none is much quicker with `openSettings`. */
export function openVault(context: Context): Vault {
  return withNodes(openSettings(context));
}

/** As `openVault`, but impossible settings are left in `settingsProblems` and not refused. */
export function inspectVault(context: Context): Vault {
  return withNodes(inspectSettings(context));
}

function withNodes(opened: SettingsAt): Vault {
  return { ...opened, ...loadNodes(opened.root, opened.settings.ignore), cardSyntax: openCardSyntax(opened.root) };
}
