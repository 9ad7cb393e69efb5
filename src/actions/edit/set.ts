import * as z from 'zod/mini';
import { readAssignment } from '../../changes/node/assignment.ts';
import { changeNode } from '../../changes/node/node-change.ts';
import { assignProperties } from '../../changes/node/property-change.ts';
import type { Part } from '../../changes/proposal.ts';
import { commandLine } from '../../core/command-line.ts';
import { bytesOf } from '../../core/content.ts';
import { LstackError } from '../../core/errors.ts';
import { sureName } from '../../core/model/node.ts';
import { SETTINGS_FILE, type Settings } from '../../core/model/settings.ts';
import { decodeLoosely } from '../../markdown/encoding.ts';
import { readSettings } from '../../markdown/settings/read.ts';
import type { Context } from '../../vault/context.ts';
import { readNodeFile } from '../../vault/read/node-file.ts';
import { openNote } from '../../vault/read/ordinary-notes.ts';
import { inspectSettings } from '../../vault/read/settings.ts';
import type { Store } from '../../vault/store.ts';
import { gitMergesViews } from '../../vault/write/merged-views.ts';
import { action, nodeInput, yesInput } from '../action.ts';
import { planGitAttributes } from '../setup/git-attributes.ts';
import { type Proposing, propose, proposeDraft } from './propose.ts';
import { missionParts, settingsParts } from './vault-files.ts';

const FORM = 'Each is key=value. An empty value removes; key+=item and key-=item change a list.';

const setInput = z.strictObject({
  node: z.optional(nodeInput).check(z.describe('The topic whose properties to set.')),
  properties: z
    .optional(z.array(z.string()))
    .check(
      z.describe(
        `Such as title=Heaps, kind=fact, placed=true or prereqs+=arrays; never status or a test's dates. ${FORM}`,
      ),
    ),
  settings: z
    .optional(z.array(z.string()))
    .check(z.describe(`For lstack.yaml, without a topic, such as voice.humor=none. ${FORM}`)),
  mission: z.optional(z.string()).check(z.describe('The whole new text of MISSION.md, without a topic.')),
  yes: yesInput,
});

export const set = action(setInput, (context, { node, properties = [], settings = [], mission, yes }): Proposing => {
  const isOfVault = settings.length > 0 || mission !== undefined;
  if (node !== undefined && properties.length > 0 && !isOfVault) return setOnNode(context, node, properties, yes);
  if (node === undefined && properties.length === 0 && isOfVault) return setOnVault(context, settings, mission, yes);
  const forms = '`lstack set heaps kind=fact`, or with no topic `lstack set --settings voice.humor=none`';
  throw new LstackError('usage', `Say what to set, as in ${forms}.`);
});

function setOnNode(context: Context, name: string, properties: string[], yes: boolean | undefined): Proposing {
  const assignments = properties.map(readAssignment);
  return propose(context, yes, (opened) => {
    const { vault, node } = openNote(opened, name);
    const file = readNodeFile(vault.store, node.path);
    const part = changeNode(file, assignProperties(file.node, assignments, vault.tree, vault.today));
    const refresh = commandLine('set', [sureName(node), ...properties]);
    if (part !== null) return { parts: [part], refresh };
    return { parts: [], refresh, summary: `Nothing to change: ${file.node.path} says so already.` };
  });
}

/**
 * Sets the settings or the mission. Unlike other commands this runs on invalid settings, as it is how they are fixed.
 */
function setOnVault(context: Context, settings: string[], mission: string | undefined, yes = false): Proposing {
  const { store } = context;
  const refresh = commandLine(
    'set',
    [],
    [...(settings.length > 0 ? ['--settings', ...settings] : []), ...(mission === undefined ? [] : ['--mission', '-'])],
  );
  const draft = (): Proposing => {
    const moment = inspectSettings(context);
    const parts = [...settingsParts(store, settings.map(readAssignment)), ...missionParts(store, mission)];
    return proposeDraft(moment, { parts: [...parts, ...rulesForNewHome(store, moment.settings, parts)], refresh }, yes);
  };
  return yes ? store.exclusive(draft) : draft();
}

/** The views move with `layout.home`, and git must be told of their new paths. */
function rulesForNewHome(store: Store, before: Settings, parts: readonly Part[]): Part[] {
  const after = parts.flatMap(({ writes }) => writes).find(({ path }) => path === SETTINGS_FILE)?.after;
  if (!after || !gitMergesViews(store)) return [];
  const { layout } = readSettings(decodeLoosely(bytesOf(after))).settings;
  return layout.home === before.layout.home ? [] : planGitAttributes(store, layout).parts;
}
