import * as z from 'zod/mini';
import { deleteFile } from '../../changes/file-change.ts';
import { changeNode } from '../../changes/node/node-change.ts';
import type { Part } from '../../changes/proposal.ts';
import { commandLine } from '../../core/command-line.ts';
import { holderOf } from '../../core/model/card-id.ts';
import type { Node } from '../../core/model/node.ts';
import { isWithinFolder } from '../../core/model/paths.ts';
import { proseOf } from '../../markdown/body/prose.ts';
import { latestQuiz } from '../../vault/evidence/quiz-file.ts';
import { nodesAsked } from '../../vault/evidence/quizzed-nodes.ts';
import { readListed } from '../../vault/read/files.ts';
import { readNodeFile } from '../../vault/read/node-file.ts';
import type { Vault } from '../../vault/read/open.ts';
import { deletionSummary } from '../../views/deletion-summary.ts';
import { action, nodeInput, yesInput } from '../action.ts';
import { propose } from './propose.ts';

/** Deletes the notes of a branch. The evidence is left as it is, so an undo brings the history back with the notes. */
export const deleteNode = action(z.strictObject({ node: nodeInput, yes: yesInput }), (context, input) =>
  propose(context, input.yes, (vault) => {
    const { tree, store } = vault;
    const node = tree.find(input.node);
    const branch = tree.branch(node);
    const ids = new Set<string | null>(branch.map(({ id }) => id));
    const goes = (name: string): boolean => ids.has(tree.get(name)?.id ?? null);
    const notes = branch.filter(({ isFolder }) => !isFolder);
    const dependents = tree.nodes.filter(({ id, fields }) => !ids.has(id) && fields.prereqs.some(goes));
    const banks = banksOf(vault, ids);
    const paths = new Set([...notes.map(({ path }) => path), ...banks.whole]);

    const deletions = [...paths].map((path) => deleteFile(path, readListed(store, path)));
    // A prerequisite that names no topic would block its dependent for good.
    const releases = dependents.flatMap(({ path, fields }) => {
      const prereqs = fields.prereqs.filter((name) => !goes(name));
      return changeNode(readNodeFile(store, path), { properties: { prereqs } }) ?? [];
    });
    const pieces = [...deletions, ...releases];
    const part: Part = {
      key: node.id,
      writes: pieces.flatMap(({ writes }) => writes),
      changes: pieces.flatMap(({ changes }) => changes),
      events: [],
    };

    const folders = (node.isFolder ? node.layout.folderArea : node.area).branchFolders(node);
    const quizzed = nodesAsked(vault, latestQuiz(store));
    const summary = deletionSummary({
      node,
      below: branch.slice(1),
      notes,
      cards: vault.catalog.all().filter(({ id }) => ids.has(holderOf(id))).length,
      withProse: notes.filter((note) => hasProse(vault, note)),
      banks,
      dependents,
      filesLeft: vault.listedFiles.filter(
        (path) => !paths.has(path) && folders.some((folder) => isWithinFolder(folder, path)),
      ),
      isInQuiz: branch.some(({ id }) => quizzed.has(id)),
    });
    return {
      parts: [part],
      summary,
      refresh: commandLine('delete', [node.id]),
      about: `the deletion of ${node.title}`,
    };
  }),
);

/** The banks that hold items of these topics. Only one that holds nothing else, readable or not, goes with them. */
function banksOf(vault: Vault, ids: ReadonlySet<string | null>): { whole: string[]; shared: string[] } {
  const { questions, findings } = vault.banks();
  const filesOf = (isOurs: boolean): Set<string> =>
    new Set(questions.flatMap(({ node, bank }) => (bank && ids.has(node) === isOurs ? bank.file : [])));
  const kept = filesOf(false);
  for (const { level, path } of findings) if (level === 'ERROR') kept.add(path);
  const ours = [...filesOf(true)];
  return { whole: ours.filter((file) => !kept.has(file)), shared: ours.filter((file) => kept.has(file)) };
}

/** Whether the note holds more than cards, headings, tags and comments. */
function hasProse({ cardSyntax }: Vault, note: Node): boolean {
  return /[\p{L}\p{N}]/u.test(proseOf(note, cardSyntax).replace(/^#+ .*|(?<!\S)#\S+|<!--.*?-->/gm, ''));
}
