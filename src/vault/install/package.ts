import fs from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import { bytesAt, parseJson, unlessMissing } from '../disk.ts';
import { reading } from '../read/files.ts';

export const LIB_FOLDER = '.lstack/lib';
export const TUTOR_PATH = '.lstack/tutor.md';
const ENTRY = 'bin.cjs';

/** Contents by path, with forward slashes. */
export type Files = ReadonlyMap<string, Buffer>;

/** What this copy of lstack hands to a vault. The build packs it into lib/. */
export interface InstallFiles {
  /** All of `.lstack/`. The entry comes after the chunks that it names. */
  program: Files;
  /** By name; the paths are inside the skill's folder. */
  skills: ReadonlyMap<string, Files>;
  example: Files;
  templates: { settings: string; mission: string; tutor: string };
}

const packed = z.record(z.string(), z.string());
const installFilesSchema = z.object({
  lib: z.array(z.string()),
  program: packed,
  skills: packed,
  example: packed,
  templates: z.object({ 'settings.yaml': z.string(), 'mission.md': z.string(), 'tutor.md': z.string() }),
});

export function openInstallFiles(): InstallFiles {
  const shipped = installFilesSchema.safeParse(parseJson(ownFile('install.json').toString())).data;
  if (shipped === undefined) throw damaged('install.json');
  const template = (name: keyof typeof shipped.templates): string =>
    Buffer.from(shipped.templates[name], 'base64').toString();
  const templates = {
    settings: template('settings.yaml'),
    mission: template('mission.md'),
    tutor: template('tutor.md'),
  };
  const program = new Map<string, Buffer>();
  for (const name of [...shipped.lib.filter((name) => name !== ENTRY), ENTRY]) {
    program.set(`${LIB_FOLDER}/${name}`, ownFile(name));
  }
  for (const [name, bytes] of unpacked(shipped.program)) program.set(`.lstack/${name}`, bytes);
  program.set(TUTOR_PATH, Buffer.from(templates.tutor));
  return { program, skills: byFolder(unpacked(shipped.skills)), example: unpacked(shipped.example), templates };
}

export function runsFrom(root: string): boolean {
  return unlessMissing(() => fs.realpathSync(join(root, LIB_FOLDER))) === fs.realpathSync(LIB_PATH);
}

function ownFile(name: string): Buffer {
  const bytes = reading(name, () => bytesAt(join(LIB_PATH, name)));
  if (bytes === null) throw damaged(name);
  return bytes;
}

function damaged(name: string): LstackError {
  const problem = `${join(LIB_PATH, name)} is missing or damaged`;
  return new LstackError('unreadable', `${problem}. Install lstack again, and run this command with that copy.`);
}

function unpacked(files: Record<string, string>): Files {
  return new Map(Object.entries(files).map(([path, base64]) => [path, Buffer.from(base64, 'base64')]));
}

function byFolder(files: Files): Map<string, Files> {
  const folders = new Map<string, Map<string, Buffer>>();
  for (const [path, bytes] of files) {
    const [name = '', ...rest] = path.split('/');
    if (rest.length > 0) folders.set(name, (folders.get(name) ?? new Map()).set(rest.join('/'), bytes));
  }
  return folders;
}
