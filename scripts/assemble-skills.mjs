import fs from 'node:fs';
import path from 'node:path';
import { parse, stringify } from 'yaml';
import * as z from 'zod/mini';

const SOURCE = /^---\n(.*?)\n---\n(.*)$/s;
const INCLUDE = /^<!-- include (\S+) -->$/gm;

/** `description` goes to the model. The other three are what a host shows in its list of skills. */
const header = z.strictObject({ description: z.string(), title: z.string(), summary: z.string(), prompt: z.string() });

/**
 * A skill is installed as a lone folder, so the parts that skills share are copied into each.
 * @param {string} sources The folder with a `<name>.md` for each skill, and `parts/`.
 * @returns {Map<string, string>} The text of every file, by its path under skills/.
 */
export function assembleSkills(sources) {
  const files = fs.readdirSync(sources).filter((file) => file.endsWith('.md'));
  return new Map(files.sort().flatMap((file) => skillFiles(sources, file)));
}

/**
 * @param {string} sources
 * @param {string} file
 * @returns {[string, string][]}
 */
function skillFiles(sources, file) {
  const name = path.basename(file, '.md');
  const [, yaml = '', body = ''] = SOURCE.exec(readText(path.join(sources, file))) ?? [];
  const parsed = header.safeParse(parse(yaml));
  if (!parsed.success) throw new Error(`${file} must begin with just these: ${Object.keys(header.shape).join(', ')}.`);
  const { description, title, summary, prompt } = parsed.data;
  const text = withParts(body, file, sources);
  const listing = { interface: { display_name: title, short_description: summary, default_prompt: prompt } };
  return [
    [`${name}/SKILL.md`, `---\n${stringify({ name, description, license: 'MIT' }, { lineWidth: 0 })}---\n${text}`],
    [
      `${name}/agents/openai.yaml`,
      stringify(listing, { lineWidth: 0, defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' }),
    ],
  ];
}

/**
 * @param {string} file
 * @returns {string}
 */
function readText(file) {
  return fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
}

/**
 * A part may include other parts.
 * @param {string} text
 * @param {string} file Where the text is from, for an error.
 * @param {string} sources
 * @returns {string}
 */
function withParts(text, file, sources) {
  return text.replace(INCLUDE, (_, part) => {
    const partFile = path.join(sources, 'parts', `${part}.md`);
    if (!fs.existsSync(partFile)) throw new Error(`${file} includes parts/${part}.md, which does not exist.`);
    return withParts(readText(partFile).trimEnd(), partFile, sources);
  });
}
