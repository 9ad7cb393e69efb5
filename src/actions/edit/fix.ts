import * as z from 'zod/mini';
import { changeNode } from '../../changes/node/node-change.ts';
import type { Part } from '../../changes/proposal.ts';
import { commandLine } from '../../core/command-line.ts';
import { LstackError } from '../../core/errors.ts';
import { fixesOf } from '../../lint/fix.ts';
import { mergedNotePart } from '../../vault/evidence/drift.ts';
import { lintInput } from '../../vault/read/lint-input.ts';
import { readNodeFile } from '../../vault/read/node-file.ts';
import { action, yesInput } from '../action.ts';
import { conversionsOf, encodingInput } from './convert.ts';
import { propose } from './propose.ts';

/** Proposes what lint can mend by itself. */
export const fix = action(z.strictObject({ encoding: encodingInput, yes: yesInput }), (context, { encoding, yes }) =>
  propose(context, yes, (vault) => {
    const refresh = commandLine('lint', [], ['--fix', ...(encoding === undefined ? [] : ['--encoding', encoding])]);
    const parts = fixesOf(lintInput(vault)).map(({ node, text, events, records }): Part => {
      const file = readNodeFile(vault.root, node.path);
      if (file.node.text !== node.text) {
        throw new LstackError('stale', `${node.path} was saved while it was being read. Run \`${refresh}\` again.`);
      }
      return { key: node.id, writes: [], changes: [], ...changeNode(file, { text }), events, records };
    });
    const merged = vault.tree.unreadable.flatMap((note) => mergedNotePart(vault, note) ?? []);
    return { parts: [...conversionsOf(vault, encoding), ...merged, ...parts], refresh };
  }),
);
