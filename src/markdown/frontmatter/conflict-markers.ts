import type { Problem } from '../../core/finding.ts';
import { lineAt } from '../lines.ts';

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
