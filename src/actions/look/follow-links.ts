import { LstackError } from '../../core/errors.ts';
import { VIEW_NAMES, type ViewName } from '../../core/model/file-names.ts';
import { excerptOf } from '../../markdown/body/excerpt.ts';
import { proseOf } from '../../markdown/body/prose.ts';
import { linkResolver } from '../../markdown/body/resolve-link.ts';
import { isReadable, readNode } from '../../markdown/read-node.ts';
import type { ReadEmbed } from '../../quiz/questions/embeds.ts';
import type { Context } from '../../vault/context.ts';
import { allFiles } from '../../vault/read/lint-input.ts';

import { openVault, type Vault } from '../../vault/read/open.ts';
import { readMaterial } from '../../vault/read/study-material.ts';

export interface Linked {
  path: string;
  /** Set if the file is a node, readable or not. */
  id: string | null;
  view?: ViewName;
}

export interface Links {
  /** Resolves a link as lint does. Null if there is no such file, or it is in a dot folder or above the vault. */
  follow(target: string, from: string): Linked | null;
  /** A note, or one heading or block of it, without the sections that hold answers. Null if it cannot be shown. */
  embedded(note: Linked, part: string): string | null;
}

/** Indexing 10,000 paths takes far longer than rendering a page, so the index lasts while the files stay the same. */
let indexed: { names: string; resolve: ReturnType<typeof linkResolver> } | undefined;

/** The vault's links, as they lead at this moment. */
export function followLinks(context: Context): Links {
  const vault = openVault(context);
  const files = allFiles(vault);
  const { layout } = vault.settings;
  const names = `${layout.home}\0${files.join('\0')}`;
  if (indexed?.names !== names) indexed = { names, resolve: linkResolver(files, layout.viewPaths) };
  const { resolve } = indexed;
  return {
    follow(target, from) {
      const path = resolve(target, from);
      if (path === null || path.split('/').some((step) => step.startsWith('.'))) return null;
      const name = layout.idAt(path);
      const node = [vault.tree.get(name), vault.tree.getUnreadable(name)].find((one) => one?.path === path);
      return { path, id: node?.id ?? null, view: VIEW_NAMES.find((view) => layout.viewPath(view) === path) };
    },
    embedded({ path, id }, part) {
      const node = id === null ? undefined : vault.tree.get(id);
      const prose = node?.path === path ? proseOf(node, vault.cardSyntax) : otherProse(vault, path);
      return prose === null || part === '' ? prose : excerptOf(prose, part);
    },
  };
}

/** Most quizzes embed nothing, so the vault's files are listed only when one does. */
export function embedReader(context: Context): ReadEmbed {
  let links: Links | undefined;
  return (target, part, from) => {
    links ??= followLinks(context);
    const note = links.follow(target, from);
    if (note === null || !/\.md$/i.test(note.path)) return null;
    const text = links.embedded(note, part);
    return text === null ? null : { path: note.path, text };
  };
}

function otherProse({ store, settings, cardSyntax }: Vault, path: string): string | null {
  try {
    const material = readMaterial(store, path);
    const note = material !== null && 'text' in material ? readNode(path, material.text, settings.layout) : null;
    // The note is no topic, so its ==highlights== are prose and not the gaps of cards.
    return note !== null && isReadable(note)
      ? proseOf({ ...note, layout: note.layout.with({ cards: 'section' }) }, cardSyntax)
      : null;
  } catch (error) {
    if (error instanceof LstackError) return null;
    throw error;
  }
}
