import fs from 'node:fs';
import path from 'node:path';
import Slugger from 'github-slugger';
import { describe, expect, it } from 'vitest';
import { flagsByCommand } from '../compatibility/commands.ts';
import { nodesIn, PAGES, scriptOf, spansIn } from './pages.ts';

const textOf = (node): string => node.value ?? node.children.map(textOf).join('');

function anchorsIn(page: string) {
  const slugger = new Slugger();
  return nodesIn(page, 'heading').map((heading) => slugger.slug(textOf(heading)));
}

function linksIn(page: string): string[] {
  const pictures = nodesIn(page, 'html').flatMap(({ value }) => value.match(/(?<=(?:src|href)=")[^"]+/g) ?? []);
  const links = nodesIn(page, 'link', 'image', 'definition').map(({ url }) => url);
  return [...links, ...pictures].filter((url) => !/^[a-z]+:/.test(url));
}

describe.each(PAGES)('%s', (page) => {
  it('links only to files and headings that exist', () => {
    const broken = linksIn(page).filter((link) => {
      const [file, anchor] = link.split('#');
      const target = file === '' ? page : path.join(path.dirname(page), file);
      return !fs.existsSync(target) || (anchor !== undefined && !anchorsIn(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  // These install, build or time the project, which a test cannot do from inside it.
  it('names only scripts, source files and a tarball that exist', () => {
    const { scripts, version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
    const code = [...spansIn(page), ...scriptOf(page)].join('\n');
    const named = (pattern: RegExp) => code.match(pattern) ?? [];
    expect([
      ...named(/(?<=^npm run )[\w:-]+|(?<=^npm )(?:start|test)/gm).filter((name) => !(name in scripts)),
      ...named(/(?<=^| )(?:src|test|bench|scripts|skill-sources)\/[\w./-]*/gm).filter((file) => !fs.existsSync(file)),
      ...named(/lstack-[\d.]+\.tgz/g).filter((name) => name !== `lstack-${version}.tgz`),
    ]).toEqual([]);
  });
});

it('the README links to every page', () => {
  expect(linksIn('README.md')).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

it('the page of commands has every command, step and flag', async () => {
  const words = new Set(spansIn('docs/reference/commands.md').flatMap((span) => span.match(/[\w-]+/g) ?? []));
  const all = Object.entries(await flagsByCommand()).flatMap(([name, flags]) => [...name.split(' '), ...flags]);
  expect(all.filter((word) => !words.has(word))).toEqual([]);
});
