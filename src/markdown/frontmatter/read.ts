import matter from 'gray-matter';
import type { Problem } from '../../core/model/finding.ts';
import { lineAt } from '../lines.ts';
import { findFences } from './fences.ts';
import { readFlat } from './flat.ts';
import { type ParsedYaml, parseYaml, type YamlFault } from './parse-yaml.ts';

interface Frontmatter {
  properties: Record<string, unknown>;
  bodyStart: number;
}

/** Null when the file has none. */
export function readFrontmatter(text: string): Frontmatter | Problem | null {
  const fences = findFences(text);
  if (fences === null || 'rule' in fences) return fences;
  const source = text.slice(fences.start, fences.end);
  const flat = readFlat(source);
  if (flat !== null) return { properties: flat, bodyStart: fences.bodyStart };
  const general = readGeneral(source);
  if ('properties' in general) return { properties: general.properties, bodyStart: fences.bodyStart };
  const line = lineAt(text, fences.start + Math.min(general.offset, source.length - 1));
  return { level: 'ERROR', rule: general.isLimit ? 'limit' : 'frontmatter', line, message: general.message };
}

/**
 * The fences are ours, so no file can pick gray-matter's JavaScript engine. Passing options turns its cache off.
 * It hands the engine the line end of the opening fence too, and skips the engine when there are only comments.
 */
function readGeneral(source: string): Pick<ParsedYaml, 'properties'> | YamlFault {
  let parsed: Pick<ParsedYaml, 'properties'> | YamlFault = { properties: {} };
  const yaml = (block: string): object => {
    parsed = parseYaml(block.slice(1));
    return parsed;
  };
  matter(`---\n${source.replace(/\r(?!\n)/g, '\n')}\n---\n`, { language: 'yaml', engines: { yaml } });
  return parsed;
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
