import type { Problem } from '../../core/model/finding.ts';
import { lineAt } from '../lines.ts';
import { plainFences, splitByGrayMatter } from './fences.ts';
import { readFlat } from './flat.ts';
import { parseYaml } from './parse-yaml.ts';

interface Frontmatter {
  properties: Record<string, unknown>;
  bodyStart: number;
}

/** Null when the file has none. */
export function readFrontmatter(text: string): Frontmatter | Problem | null {
  return readPlain(text) ?? readGeneral(text);
}

/** The fast path: flat YAML between plain fences. Null for any other file. */
function readPlain(text: string): Frontmatter | null {
  const fences = plainFences(text);
  const properties = fences && readFlat(text.slice(fences.start, fences.end));
  return fences && properties && { properties, bodyStart: fences.bodyStart };
}

function readGeneral(text: string): Frontmatter | Problem | null {
  const fences = splitByGrayMatter(text);
  if (fences === null || 'rule' in fences) return fences;
  const source = text.slice(fences.start, fences.end);
  const parsed = parseYaml(source);
  if ('properties' in parsed) return { properties: parsed.properties, bodyStart: fences.bodyStart };
  const line = lineAt(text, fences.start + Math.min(parsed.offset, source.length - 1));
  return { level: 'ERROR', rule: parsed.isLimit ? 'limit' : 'frontmatter', line, message: parsed.message };
}

const MARKER_OR_FENCE = /^(?:(<{7}|>{7})(?: |$)| {0,3}(`{3,}(?=[^`\r\n]*$)|~{3,}))/gm;

/** The first marker that a merge left behind. One in a code block is a note about merges. */
export function findConflictMarker(text: string): Problem | null {
  if (!text.includes('<<<<<<<') && !text.includes('>>>>>>>')) return null;
  let openFence: string | null = null;
  for (const { 1: marker, 2: fence, index } of text.matchAll(MARKER_OR_FENCE)) {
    if (fence !== undefined) {
      if (openFence === null) openFence = fence;
      else if (fence.startsWith(openFence)) openFence = null;
    } else if (openFence === null) {
      const message = `found the merge-conflict marker ${marker}; expected one version kept and the markers removed`;
      return { level: 'ERROR', rule: 'merge-conflict', line: lineAt(text, index), message };
    }
  }
  return null;
}
