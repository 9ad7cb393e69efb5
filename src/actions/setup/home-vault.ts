import * as z from 'zod/mini';
import type { Write } from '../../changes/proposal.ts';
import { toUtf8 } from '../../core/bytes.ts';
import { LstackError } from '../../core/errors.ts';
import { HOME_VAULT_FILE } from '../../core/model/settings.ts';
import { type Installation, installedFiles } from '../../vault/install/installed.ts';
import { isVault } from '../../vault/read/settings.ts';
import type { Store } from '../../vault/store.ts';
import { type Action, action, yesInput } from '../action.ts';
import { deletionsOf, writesFor } from './install-files.ts';
import { planSkills, readManifest, skillNameIn, skillsNamed } from './install-skills.ts';

interface HomeVault {
  home_vault: string | null;
  skills: string[];
  preview: string;
  /** Whether anything would change, and has not been written. */
  pending: boolean;
  applied: boolean;
  warnings: string[];
}

/** A user's skill hides a project's of the same name, so only this one is installed unasked. */
const DEFAULT_SKILLS = ['dojo'];

const input = z.strictObject({ skills: z.optional(z.array(z.string())), off: z.optional(z.boolean()), yes: yesInput });

/** The user's own folder. `write` does without the store, whose lock would leave a state folder there. */
export interface UserFolder {
  store: Store;
  write(writes: readonly Write[]): void;
}

/** Names the vault for use from any folder, and installs skills for the user. */
export function homeVaultWith(installation: Installation, user: UserFolder): Action<typeof input, HomeVault> {
  return action(input, ({ store }, { skills: asked, off = false, yes = false }) => {
    const [root, folder] = [store.fullPath(''), user.store];
    const files = installation.files();
    const installed = Object.keys(readManifest(folder) ?? {}).flatMap(skillNameIn);
    const named = asked?.includes('all') ? [...files.skills.keys()] : (asked ?? [...DEFAULT_SKILLS, ...installed]);
    const unknown = asked?.find((name) => name !== 'all' && !files.skills.has(name));
    if (unknown !== undefined) {
      throw new LstackError(
        'usage',
        `There is no skill "${unknown}". Give all, or some of: ${[...files.skills.keys()].join(', ')}.`,
      );
    }
    // If the user's folder is itself a vault, all its skills belong to that vault, so none is removed.
    const skills = isVault(folder)
      ? files.skills
      : new Map([...files.skills].filter(([name]) => !off && named.includes(name)));
    const plan = planSkills(folder, { ...files, skills }, 'unedited');
    const pointer = off
      ? deletionsOf(installedFiles(folder, '.lstack'), '.lstack/', (name) => `.lstack/${name}` !== HOME_VAULT_FILE)
      : writesFor(folder, new Map([[HOME_VAULT_FILE, toUtf8(`${root}\n`)]]));
    const writes = [...pointer, ...plan.writes];
    if (yes) user.write(writes);
    const purpose = off ? 'You will have no home vault.' : `Wherever no vault is found, lstack will use ${root}.`;
    const lines = writes.map(({ path, after }) => `- ${after === null ? 'remove' : 'write'} ${folder.fullPath(path)}`);
    const left = [...plan.kept, ...plan.linked];
    const why = 'they are edited, not from lstack, or behind a link. To replace one, copy it from the vault';
    return {
      home_vault: off ? null : root,
      skills: [...skills.keys()],
      preview: writes.length === 0 ? 'Nothing to change.' : [purpose, ...lines].join('\n'),
      pending: writes.length > 0 && !yes,
      applied: writes.length > 0 && yes,
      warnings: left.length === 0 ? [] : [`These skills stay as they are: ${skillsNamed(left)}, as ${why}.`],
    };
  });
}
