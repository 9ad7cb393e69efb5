import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { bundle } from '../../scripts/bundle/bundle.mjs';
import { publish } from '../../scripts/bundle/publish.mjs';
import { folderWith } from './folder.ts';

const launcher = fs.readFileSync('.lstack/lstack.mjs', 'utf8');
const packagePath = (name) => JSON.stringify(createRequire(import.meta.url).resolve(name));
const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

function bundleWithGrayMatter() {
  const source = folderWith({
    'bin.ts': `import('./header.ts').then(({ title }) => console.log(title));`,
    'header.ts': `import matter from 'gray-matter';
      import { parse } from ${packagePath('yaml')};
      export const title = matter('---\\ntitle: Heaps\\n---\\n', { engines: { yaml: parse } }).data.title;`,
  });
  return bundle(path.join(source, 'bin.ts'));
}

describe('the bundle', () => {
  it('runs CommonJS packages from a folder with no package.json, on early Node 20 too', async () => {
    const vault = folderWith({ '.lstack/lstack.mjs': launcher, 'early.cjs': 'delete process.getBuiltinModule;' });
    publish(path.join(vault, '.lstack/lib'), await bundleWithGrayMatter(), null);
    expect(node(vault, '.lstack/lstack.mjs')).toMatchObject({ status: 0, stdout: 'Heaps\n' });
    expect(node(vault, '-r', './early.cjs', '.lstack/lstack.mjs')).toMatchObject({ status: 0, stdout: 'Heaps\n' });
  });

  it('carries the licence of each package in it, and js-yaml is not one', async () => {
    const licences = (await bundleWithGrayMatter()).get('THIRD-PARTY-LICENSES.txt');
    expect(licences).toContain(fs.readFileSync('node_modules/gray-matter/LICENSE', 'utf8').trim());
    expect(licences).toMatch(/^kind-of \d/m);
    expect(licences).not.toContain('js-yaml');
  });

  it.each([
    ['keeps recent chunks for commands that are still running', 600_000, ['bin.cjs', 'recent.mjs']],
    ['keeps nothing stale when it is built for a package', null, ['bin.cjs']],
  ])('%s', (_title, graceMs, left) => {
    const lib = folderWith({ 'bin.cjs': 'old', 'recent.mjs': '', 'ancient.mjs': '' });
    fs.utimesSync(path.join(lib, 'ancient.mjs'), 0, 0);
    publish(lib, new Map([['bin.cjs', 'new']]), graceMs);
    expect(fs.readdirSync(lib).sort()).toEqual(left);
    expect(fs.readFileSync(path.join(lib, 'bin.cjs'), 'utf8')).toBe('new');
  });

  it('keeps the old entry when a new chunk cannot be written', () => {
    const lib = folderWith({ 'bin.cjs': 'old', 'chunk.mjs/in-the-way': '' });
    expect(() => publish(lib, new Map(Object.entries({ 'bin.cjs': 'new', 'chunk.mjs': '' })), null)).toThrow();
    expect(fs.readFileSync(path.join(lib, 'bin.cjs'), 'utf8')).toBe('old');
  });
});

describe('the launcher', () => {
  it('says in one line what to run when nothing is built', () => {
    const vault = folderWith({ '.lstack/lstack.mjs': launcher });
    expect(node(vault, '.lstack/lstack.mjs', 'due')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^[^\n]*npm start[^\n]*\n$/),
    });
    expect(JSON.parse(node(vault, '.lstack/lstack.mjs', 'due', '--json').stdout).error.message).toContain('npm start');
  });

  it('sits beside the version of the package', () => {
    const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
    expect(fs.readFileSync('.lstack/VERSION', 'utf8').trim()).toBe(version);
  });
});
