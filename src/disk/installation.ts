import { join } from 'node:path';
import * as z from 'zod/mini';
import { fromUtf8, toUtf8 } from '../core/bytes.ts';
import { LstackError } from '../core/errors.ts';
import { parseJson } from '../core/json.ts';
import {
  type Files,
  type Installation,
  type InstallFiles,
  LIB_FOLDER,
  TUTOR_PATH,
} from '../vault/install/installed.ts';
import { nearestVault } from './find.ts';
import { followLinks } from './links.ts';
import { DiskStore } from './store.ts';

const ENTRY = 'bin.cjs';

/** The copy of lstack that is running. The build packs what it hands out into lib/. */
export const INSTALLATION: Installation = {
  files: openInstallFiles,
  runsFrom: (store) => followLinks(store.fullPath(LIB_FOLDER)) === followLinks(LIB_PATH),
  vaultAbove: (store) => nearestVault(store.fullPath('..')),
};

const packed = z.record(z.string(), z.string());
const installFilesSchema = z.object({
  lib: z.array(z.string()),
  program: packed,
  skills: packed,
  example: packed,
  templates: z.object({ 'mission.md': z.string(), 'tutor.md': z.string() }),
});

function openInstallFiles(): InstallFiles {
  const shipped = installFilesSchema.safeParse(parseJson(fromUtf8(ownFile('install.json')))).data;
  if (shipped === undefined) throw damaged('install.json');
  const template = (name: keyof typeof shipped.templates): string =>
    Buffer.from(shipped.templates[name], 'base64').toString();
  const templates = {
    mission: template('mission.md'),
    tutor: template('tutor.md'),
  };
  const program = new Map<string, Uint8Array>();
  for (const name of [...shipped.lib.filter((name) => name !== ENTRY), ENTRY]) {
    program.set(`${LIB_FOLDER}/${name}`, ownFile(name));
  }
  for (const [name, bytes] of unpacked(shipped.program)) program.set(`.lstack/${name}`, bytes);
  program.set(TUTOR_PATH, toUtf8(templates.tutor));
  return { program, skills: byFolder(unpacked(shipped.skills)), example: unpacked(shipped.example), templates };
}

export function ownFile(name: string): Uint8Array {
  const bytes = new DiskStore(LIB_PATH).read(name);
  if (bytes === null) throw damaged(name);
  return bytes;
}

export function damaged(name: string): LstackError {
  const problem = `${join(LIB_PATH, name)} is missing or damaged`;
  return new LstackError('unreadable', `${problem}. Install lstack again, and run this command with that copy.`);
}

function unpacked(files: Record<string, string>): Files {
  return new Map(Object.entries(files).map(([path, base64]) => [path, Buffer.from(base64, 'base64')]));
}

function byFolder(files: Files): Map<string, Files> {
  const folders = new Map<string, Map<string, Uint8Array>>();
  for (const [path, bytes] of files) {
    const [name = '', ...rest] = path.split('/');
    if (rest.length > 0) folders.set(name, (folders.get(name) ?? new Map()).set(rest.join('/'), bytes));
  }
  return folders;
}
