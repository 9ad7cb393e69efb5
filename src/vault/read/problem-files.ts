import { join } from 'node:path';
import { LstackError } from '../../core/errors.ts';
import { bytesAt } from '../disk.ts';
import { Guard, isPlainPath } from '../guard.ts';
import { reading } from './files.ts';

export interface ProblemFile {
  path: string;
  /** Null when it has yet to be made. */
  bytes: Uint8Array | null;
}

/** What Windows forbids in a name, and what would hide the file. */
const ODD_NAME = /[<>:"|?*\p{Cc}]|(?:^|\/)(?:\.|(?:con|prn|aux|nul|com\d|lpt\d)(?:[./]|$))|[. ](?:\/|$)/iu;

/** Without an extension, the bank of that name in any format; a new one is YAML. */
export function bankFile(root: string, name: string): ProblemFile {
  const path = pathIn('problems/bank', name);
  if (/\.(?:json|ya?ml)$/i.test(path)) return fileAt(root, path);
  const yaml = fileAt(root, `${path}.yaml`);
  return [yaml, fileAt(root, `${path}.yml`), fileAt(root, `${path}.json`)].find(({ bytes }) => bytes) ?? yaml;
}

export function sheetFile(root: string, name: string): ProblemFile {
  const path = pathIn('problems', name);
  return fileAt(root, /\.md$/i.test(path) ? path : `${path}.md`);
}

function pathIn(folder: string, name: string): string {
  const path = name.replaceAll('\\', '/');
  if (!isPlainPath(path) || ODD_NAME.test(path)) {
    throw new LstackError('usage', `${JSON.stringify(name)} cannot name a file in ${folder}/. Try one like week-3.`);
  }
  return path.startsWith(`${folder}/`) ? path : `${folder}/${path}`;
}

function fileAt(root: string, path: string): ProblemFile {
  new Guard(root).locate(path);
  return { path, bytes: reading(path, () => bytesAt(join(root, path))) };
}
