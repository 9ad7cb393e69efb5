import { listAt } from '../list-at.ts';
import { nameKey } from '../natural-order.ts';
import { folderNoteIds, PLACED_BY_ID } from './area.ts';
import type { Layout } from './layout.ts';
import { MISSING_FIELDS, type Node } from './node.ts';
import { folderOf, lastStep } from './paths.ts';

/** Stands for a folder of topics. Its path is where a note would have the folder's id. */
export function folderNode(id: string, layout: Layout): Node {
  const path = `${layout.home}/${id}.md`;
  return {
    id,
    path,
    title: lastStep(id),
    aliases: [],
    order: null,
    paused: null,
    examDate: null,
    newCardsPerDay: null,
    fields: MISSING_FIELDS,
    properties: {},
    text: '',
    bodyStart: 0,
    layout,
    // Its id is a path even where the home is kb/.
    area: { ...layout.areaOf(path), ...PLACED_BY_ID },
    isFolder: true,
    problems: [],
  };
}

/** These nodes, and one for each folder that has no note. */
export function withFolders(nodes: readonly Node[]): Node[] {
  const ids = new Set(nodes.map(({ id }) => nameKey(id)));
  const folders = new Map<string, Node>();
  for (const node of nodes) {
    for (let folder = folderOf(node.id); folder !== ''; folder = folderOf(folder)) {
      const key = nameKey(folder);
      const spelt = folders.get(key)?.id;
      if (folderNoteIds(key).some((id) => ids.has(id)) || (spelt !== undefined && spelt <= folder)) continue;
      folders.set(key, folderNode(folder, node.layout));
    }
  }
  return [...nodes, ...folders.values()];
}

/** Finds the nodes that a name may mean, as a wikilink does: the one with that id, else all whose path ends so. */
export function nameFinder(nodes: readonly Node[]): (name: string) => Node[] {
  const byName = new Map<string, Node[]>();
  for (const node of nodes) listAt(byName, nameKey(lastStep(node.id))).push(node);
  return (name) => {
    const key = nameKey(name).replace(/^(?:\.{0,2}\/)+/, '');
    const named = byName.get(lastStep(key)) ?? [];
    const [exact] = folderNoteIds(key).flatMap((wanted) => named.filter(({ id }) => nameKey(id) === wanted));
    if (exact) return [exact];
    const ending = named.filter(({ path }) => `/${nameKey(path)}`.endsWith(`/${key}.md`));
    const notes = ending.filter(({ isFolder }) => !isFolder);
    return notes.length > 0 ? notes : ending;
  };
}

/** Each prerequisite that names one node becomes that node's id. */
export function withPrerequisiteIds(nodes: readonly Node[]): Node[] {
  const find = nameFinder(nodes);
  const idOf = (name: string): string => {
    const [match, rival] = find(name);
    return match && !rival ? match.id : name;
  };
  return nodes.map((node) => {
    const prereqs = node.fields.prereqs.map(idOf);
    const isSame = prereqs.every((id, at) => id === node.fields.prereqs[at]);
    return isSame ? node : { ...node, fields: { ...node.fields, prereqs } };
  });
}
