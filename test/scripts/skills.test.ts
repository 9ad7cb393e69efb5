import fs from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { assembleSkills } from '../../scripts/assemble-skills.mjs';
import { ROOT } from '../../scripts/root.mjs';
import { folder } from '../vault.ts';

const SKILLS = path.join(ROOT, 'skills');
const FIELDS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];

const read = (file: string) => fs.readFileSync(path.join(SKILLS, file), 'utf8');
const help = (words: string[]) => folder().ok([...words, '--help']);
const listedIn = (text: string) => [...text.matchAll(/^ {2}([a-z][\w-]*)/gm)].map(([, name]) => name);
const flagsIn = (text: string) => text.match(/(?<![\w-])--[a-z][\w-]*/g) ?? [];

/** The commands and flags in `text` that the program does not have. A flag on its own belongs to a command named. */
async function unknownIn(text: string) {
  const lines = [...text.matchAll(/(?:`|^)lstack ([^`\n]+)/gm)].map(([, line = '']) => line);
  const unknown: string[] = [];
  const offered = new Set<string>();
  for (const line of new Set(lines)) {
    const words: string[] = [];
    let page = await help(words);
    for (const word of line.split(' ')) {
      if (!/^Usage: .*\[command\]/.test(page)) break;
      if (!listedIn(page.split('Examples:')[0] ?? '').includes(word)) {
        unknown.push([...words, word].join(' '));
        break;
      }
      words.push(word);
      page = await help(words);
    }
    const flags = (page.match(/^ {2}(?:-\w, )?--\S+/gm) ?? []).flatMap(flagsIn);
    for (const flag of flags) offered.add(flag);
    unknown.push(...flagsIn(line).filter((flag) => !flags.includes(flag)));
  }
  return [...new Set([...unknown, ...flagsIn(text).filter((flag) => !offered.has(flag))])];
}

describe('skills/', () => {
  it('holds exactly what `npm run skills` assembles', () => {
    const committed = Object.fromEntries(glob.sync('**', { cwd: SKILLS }).map((file) => [file, read(file)]));
    expect(committed).toEqual(Object.fromEntries(assembleSkills(path.join(ROOT, 'skill-sources'))));
  });

  it('would be caught naming a command or a flag that does not exist', async () => {
    const text = '`lstack bild`, `lstack proctor nxt`, `lstack due --yes`, `lstack hint <node> --yes`, `--lots`';
    expect(await unknownIn(text)).toEqual(['bild', 'proctor nxt', '--yes', '--lots']);
  });

  it.each([
    ['---\ndescription: D\n---\n', 'must begin with'],
    ['---\n{description: D, title: T, summary: S, prompt: P}\n---\n<!-- include gone -->\n', 'parts/gone.md'],
  ])('is not assembled from a broken source', (source, message) => {
    const sources = folder();
    sources.write('broken.md', source);
    expect(() => assembleSkills(sources.root)).toThrow(message);
  });
});

describe.each(glob.sync('*', { cwd: SKILLS, onlyDirectories: true }))('the %s skill', (name) => {
  const [, yaml = '', body = ''] = /^---\n(.*?)\n---\n(.*)$/s.exec(read(`${name}/SKILL.md`)) ?? [];

  it('is in the Agent Skills format', () => {
    const header = parse(yaml);
    expect(FIELDS).toEqual(expect.arrayContaining(Object.keys(header)));
    expect(header.name).toBe(name);
    expect(name).toMatch(/^(?=.{1,64}$)[a-z\d]+(-[a-z\d]+)*$/);
    expect(header.description).toMatch(/^.{1,1024}$/);
    expect(body.split('\n').length).toBeLessThan(500);
  });

  it('stands alone, with nothing that a host would substitute', () => {
    expect(body).toContain('lstack.yaml');
    expect(body).not.toMatch(/<!-- include|\$(ARGUMENTS|\d|\{)/);
  });

  it('has a listing for Codex', () => {
    const listing = parse(read(`${name}/agents/openai.yaml`)).interface;
    expect(listing.short_description).toMatch(/^.{25,64}$/);
    expect(listing.default_prompt).toContain(`$${name} `);
  });

  it('names only commands and flags that exist', async () => {
    expect(await unknownIn(body)).toEqual([]);
  });

  it('quotes the marker of every heredoc', () => {
    expect(body).not.toMatch(/<<(?!')/);
  });
});
