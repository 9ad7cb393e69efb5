import { Composer, CST, type Document, isMap, isNode, isScalar, Lexer, Parser, visit, type YAMLError } from 'yaml';

export interface ParsedYaml {
  /** Its ranges are offsets in the source. Its contents are a map or empty, unless `fits` allows more. */
  document: Document.Parsed;
  properties: Record<string, unknown>;
}

export interface YamlFault {
  offset: number;
  message: string;
  isLimit?: true;
}

const MAX_DEPTH = 100;
const MAX_ALIASES = 100;
const OPTIONS = { uniqueKeys: false, resolveKnownTags: false, logLevel: 'error' } as const;

/** Stands in for the first bracket of an unquoted wikilink, so that YAML reads the link as text. */
const MASK = '\uFDD0';
const BARE_WIKILINK = /^([ \t]*(?:-|[^\s:#][^:\n]{0,200}:)[ \t]+)\[(?=\[[^[\]:\n]+\]\](?!\]))/gm;

const ADVICE: Partial<Record<YAMLError['code'], string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'a value holds ": " or a line is indented wrongly; expected quotes around such a value',
  MULTILINE_IMPLICIT_KEY: 'this line is not a property; expected "name: value", with a space after the colon',
  BAD_INDENT: 'this line is indented unlike its neighbours; expected the same spaces or tabs before each',
  BAD_DQ_ESCAPE: 'a backslash in double quotes begins an escape; expected single quotes around such a value',
  BAD_SCALAR_START: 'a value begins with a character that YAML reserves; expected quotes around it',
};

/** Never throws. A number that YAML would respell, such as `007` or `3.10`, stays text as written. */
export function parseYaml(source: string, fits: (contents: unknown) => boolean = isMap): ParsedYaml | YamlFault {
  const tokens = tokenize(repaired(source));
  if (!Array.isArray(tokens)) return tokens;
  const [document, ...others] = new Composer(OPTIONS).compose(tokens, true, source.length);
  if (document === undefined) return { offset: 0, message: 'this is not YAML; expected "name: value" lines' };
  const [error] = document.errors;
  if (error !== undefined) return describe(error, source);
  const second = others.find((other) => !isBlank(other));
  if (second !== undefined) return { offset: second.range[0], message: 'a second document begins; expected one' };
  if (!fits(document.contents) && !isBlank(document)) {
    return { offset: document.contents?.range[0] ?? 0, message: 'found text or a list; expected "name: value" lines' };
  }
  const fault = restoreAndCheck(document);
  if (fault !== null) return fault;
  try {
    return { document, properties: document.toJS({ maxAliasCount: MAX_ALIASES }) ?? {} };
  } catch {
    return tooManyAliases(0);
  }
}

/** Repairs common typing that YAML rejects. No offset moves, so that edits can use the parsed ranges. */
function repaired(source: string): string {
  return source
    .replace(/\r(?!\n)/g, '\n')
    .replace(/^[\t\xA0]+|(?<=^[\w -]{1,40}:)\xA0/gm, (blanks) => ' '.repeat(blanks.length))
    .replace(BARE_WIKILINK, `$1${MASK}`);
}

/** The composer recurses on depth, so depth is checked token by token before it runs. */
function tokenize(source: string): CST.Token[] | YamlFault {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(source)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH && parser.stack.filter(CST.isCollection).length > MAX_DEPTH + 1) {
      const message = `a value is nested over ${MAX_DEPTH} deep; expected at most ${MAX_DEPTH} levels`;
      return { offset: parser.offset - 1, message, isLimit: true };
    }
  }
  return [...tokens, ...parser.end()];
}

/** Restores what was written, and finds repeated keys in linear time, which `uniqueKeys` does not. */
function restoreAndCheck(document: Document.Parsed): YamlFault | null {
  const faults: YamlFault[] = [];
  let aliases = 0;
  visit(document, {
    Scalar(_, scalar): void {
      if (typeof scalar.value === 'string') scalar.value = scalar.value.replaceAll(MASK, '[');
      if (typeof scalar.value === 'number' && String(scalar.value) !== scalar.source) scalar.value = scalar.source;
    },
    Map(_, map): void {
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key)) continue;
        const name = key.source ?? key.value;
        if (seen.has(name)) faults.push({ offset: offsetOf(key), message: `"${name}" is set twice; expected it once` });
        seen.add(name);
      }
    },
    Alias(_, alias, ancestors): symbol | undefined {
      aliases += 1;
      const offset = offsetOf(alias);
      const target = alias.resolve(document);
      if (aliases > MAX_ALIASES || (target !== undefined && ancestors.includes(target))) {
        faults.push(tooManyAliases(offset));
      } else if (target === undefined) {
        faults.push({ offset, message: 'a value begins with *, which YAML reserves; expected quotes around it' });
      }
      return faults.length > 0 ? visit.BREAK : undefined;
    },
  });
  return faults[0] ?? null;
}

/** Where a node of the document begins; 0 for what is no node. */
export function offsetOf(node: unknown): number {
  return (isNode(node) ? node.range?.[0] : 0) ?? 0;
}

function isBlank({ contents }: Document.Parsed): boolean {
  return contents === null || (isScalar(contents) && contents.value === null);
}

function tooManyAliases(offset: number): YamlFault {
  const message = `aliases (*name) expand over ${MAX_ALIASES} times; expected the values written out`;
  return { offset, message, isLimit: true };
}

/** YAML notices an unclosed bracket or quote lines later. The learner needs the line that opened it. */
function describe({ code, message, pos: [offset] }: YAMLError, source: string): YamlFault {
  const closer = /(?:end with a|Missing closing) ([\]}"'])/.exec(message)?.[1];
  if (closer === undefined) return { offset, message: ADVICE[code] ?? `invalid YAML: ${message.split('\n')[0]}` };
  const opener = { ']': '[', '}': '{' }[closer] ?? closer;
  const opened = source.lastIndexOf(opener, offset - 1);
  return { offset: opened < 0 ? offset : opened, message: `a ${opener} is never closed; expected ${closer}` };
}
