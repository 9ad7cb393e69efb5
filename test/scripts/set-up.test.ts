import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { isInstalled } from '../../scripts/installed.mjs';
import { linkSkills } from '../../scripts/link-skills.mjs';
import { folderWith } from './folder.ts';

describe('the check for installed packages', () => {
  const lock = JSON.stringify({
    packages: { '': {}, yaml: { version: '2.0.0' }, 'other-system': { version: '1.0.0', optional: true } },
  });

  it('asks for an install on a fresh clone', () => {
    expect(isInstalled(folderWith({ 'package-lock.json': lock }))).toBe(false);
  });

  it.each([
    ['asks for an install when a package is missing', {}, false],
    ['asks for an install when a package is behind the lock', { yaml: { version: '1.0.0' } }, false],
    ['does not miss the binaries of other systems', { yaml: { version: '2.0.0' } }, true],
  ])('%s', (_title, packages, installed) => {
    const record = JSON.stringify({ packages });
    const root = folderWith({ 'package-lock.json': lock, 'node_modules/.package-lock.json': record });
    expect(isInstalled(root)).toBe(installed);
  });
});

describe.each(['links', 'copies'])('skills as %s', (kind) => {
  afterEach(() => vi.restoreAllMocks());
  const read = (root, file) => fs.readFileSync(path.join(root, file), 'utf8');

  function linked(files) {
    if (kind === 'copies') {
      vi.spyOn(fs, 'symlinkSync').mockImplementation(() => {
        throw new Error('EPERM');
      });
    }
    const root = folderWith(files);
    linkSkills(root);
    return root;
  }

  it('reach both agent folders, and follow edits and removals on the next start', () => {
    const root = linked({ 'skills/quiz/SKILL.md': 'first', 'skills/hint/SKILL.md': '', 'skills/README.md': '' });
    fs.writeFileSync(path.join(root, 'skills/quiz/SKILL.md'), 'second');
    fs.rmSync(path.join(root, 'skills/hint'), { recursive: true });
    linkSkills(root);
    for (const folder of ['.agents/skills', '.claude/skills']) {
      expect(fs.readdirSync(path.join(root, folder))).toEqual(['quiz']);
      expect(read(root, `${folder}/quiz/SKILL.md`)).toBe('second');
    }
  });

  it("never replace someone's own skill of the same name", () => {
    const root = linked({ 'skills/quiz/SKILL.md': 'ours', '.claude/skills/quiz/SKILL.md': 'mine' });
    expect(read(root, '.claude/skills/quiz/SKILL.md')).toBe('mine');
    expect(read(root, '.agents/skills/quiz/SKILL.md')).toBe('ours');
  });
});
