import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sortNaturally } from '../core/natural-order.ts';
import type { Tree } from '../core/tree.ts';
import { decode } from '../markdown/encoding.ts';
import { type Bank, readBank } from '../quiz/bank/bank.ts';
import { Owners } from '../quiz/bank/owners.ts';
import { assetFinder } from './bank-assets.ts';
import { listFiles } from './list-files.ts';
import { whyUnreadable } from './read.ts';

export const BANK_FOLDER = 'problems/bank';
const BANK_FILE = /\.(?:json|ya?ml)$/i;
/** It comes along when a whole exam workspace is copied in, and holds no questions. */
const STUDY_STATE = /(?:^|\/)study_state\.json$/i;

/** All the banks of a vault as one, in the natural order of their paths. */
export function openBanks(root: string, tree: Tree): Bank {
  const { files, closed } = listFiles(join(root, BANK_FOLDER));
  const owners = new Owners(tree);
  const banks = new Map<string | undefined, Bank>();
  const names = files.filter((name) => isBankFile(`${BANK_FOLDER}/${name}`));
  for (const name of sortNaturally(names, (path) => path)) {
    const file = `${BANK_FOLDER}/${name}`;
    banks.set(file, openBank(root, file, owners));
  }
  const all = [...banks.values(), ...closed.map(({ path, why }) => unreadable(`${BANK_FOLDER}/${path}`, why))];
  return {
    questions: all.flatMap(({ questions }) => questions),
    findings: all.flatMap(({ findings }) => findings),
    lineOf: (question, field) => banks.get(question.bank?.file)?.lineOf(question, field) ?? 1,
  };
}

export function isBankFile(path: string): boolean {
  return path.startsWith(`${BANK_FOLDER}/`) && BANK_FILE.test(path) && !STUDY_STATE.test(path);
}

/** One line for a command that goes on without the items that cannot be read. */
export function bankWarnings({ findings }: Bank): string[] {
  const [first, ...more] = findings.filter(({ level }) => level === 'ERROR');
  if (first === undefined) return [];
  const rest = more.length === 0 ? '' : ` \`lstack lint\` lists ${more.length} more.`;
  return [`Some bank items may be left out. ${first.path}:${first.line}: ${first.message}.${rest}`];
}

function openBank(root: string, file: string, owners: Owners): Bank {
  let bytes: Buffer;
  try {
    bytes = readFileSync(join(root, file));
  } catch (error) {
    return unreadable(file, whyUnreadable(error));
  }
  return readBank(decode(bytes).text, { file, owners, findAsset: assetFinder(root, file) });
}

function unreadable(path: string, why: string): Bank {
  const message = `it cannot be read: ${why}; expected a readable bank`;
  return { questions: [], findings: [{ level: 'ERROR', rule: 'bank-item', path, line: 1, message }], lineOf: () => 1 };
}
