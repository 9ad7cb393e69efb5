import type { Node } from '../core/model/node.ts';
import type { StatusLabel } from '../core/model/status.ts';

/** Mermaid's own limits. A diagram cannot raise them, and past either it draws nothing. */
const MAX_EDGES = 500;
const MAX_CHARACTERS = 50_000;
const LONGEST_LABEL = 100;

/** So many prerequisites of one node fit in a diagram, whatever their labels hold. */
export const NEEDS_THAT_ALWAYS_FIT = 50;

const STYLES: Record<Box['status'] | 'elsewhere', string> = {
  new: 'fill:#ececec,stroke:#8c8c8c',
  assumed: 'fill:#ececec,stroke:#3572c6,stroke-width:2px',
  learning: 'fill:#ffeeb0,stroke:#b08a00',
  reviewing: 'fill:#d3e4fd,stroke:#3572c6',
  mastered: 'fill:#ccefd2,stroke:#2f8a46',
  heading: 'fill:#ffffff,stroke:#8c8c8c',
  elsewhere: 'fill:#ffffff,stroke:#8c8c8c,stroke-dasharray:4 3',
};
const PREAMBLE = [
  'flowchart LR',
  ...Object.entries(STYLES).map(([name, style]) => `  classDef ${name} ${style},color:#1f1f1f`),
];
const PREAMBLE_LENGTH = PREAMBLE.join('\n').length + 1;

/** The most that each kind of line takes beside its label, with ids of up to eight characters. */
const BOX_LINE = 30;
const ARROW_LINE = 24;
const FRAME_LINES = 32;

/**
 * Mermaid reads Markdown, HTML and icons in a label, and takes any line with `direction TB` in it for a statement.
 * Its numeric entities hide all of that.
 */
const UNSAFE_IN_A_LABEL = /[\p{Cc}"#$%&*:;<>@[\\\]_`|~]|^[-+]|(?<=^\d{1,9}|www)[.)]|(?<=direction)\s/gu;

const ONLY_WORDS = /^[A-Za-z\d ]*$/;

export interface Box {
  node: Node;
  /** Made up, because names such as `end` and `graph-theory` are Mermaid keywords. */
  id: string;
  label: string;
  status: Exclude<StatusLabel, 'deck'>;
  needs: Box[];
  /** The top of its branch; null for a node that stands alone. */
  frame: Box | null;
}

export interface Size {
  edges: number;
  characters: number;
}

export function labelOf({ title, id }: Node): string {
  const name = title.trim() || id;
  if (ONLY_WORDS.test(name) && name.length <= LONGEST_LABEL && !name.includes('direction')) return name;
  const short = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL).replace(/\p{Cs}$/u, '')}…` : name;
  return short.replace(UNSAFE_IN_A_LABEL, (character) => `#${character.charCodeAt(0)};`);
}

/** The most that a box adds to a diagram: its prerequisites may all be drawn as visitors. */
export function sizeOf(box: Box): Size {
  let characters = BOX_LINE + box.label.length;
  for (const need of box.needs) characters += ARROW_LINE + BOX_LINE + need.label.length;
  return { edges: box.needs.length, characters };
}

/** Whether boxes of this size fit in a diagram, inside the frame if there is one. */
export function fits({ edges, characters }: Size, frame: Box | null): boolean {
  const around = PREAMBLE_LENGTH + (frame ? FRAME_LINES + frame.label.length : 0);
  return edges <= MAX_EDGES && around + characters <= MAX_CHARACTERS;
}

/** Null when Mermaid would refuse it. */
export function drawIfItFits(boxes: readonly Box[]): string | null {
  if (boxes.reduce((edges, box) => edges + box.needs.length, 0) > MAX_EDGES) return null;
  const diagram = draw(boxes);
  return diagram.length < MAX_CHARACTERS ? diagram : null;
}

/** Boxes come in tree order. A prerequisite that is not among them is drawn as a dashed visitor. */
export function draw(boxes: readonly Box[]): string {
  const lines = [...PREAMBLE];
  let frame: Box | null = null;
  for (const box of boxes) {
    if (box.frame !== frame && frame) lines.push('  end');
    if (box.frame !== frame && box.frame) lines.push(`  subgraph b${box.frame.id}["${box.frame.label}"]`);
    frame = box.frame;
    lines.push(`${frame ? '    ' : '  '}${box.id}["${box.label}"]:::${box.status}`);
  }
  if (frame) lines.push('  end');
  const drawn = new Set(boxes.map(({ id }) => id));
  for (const box of boxes) {
    for (const need of box.needs) {
      if (!drawn.has(need.id)) lines.push(`  ${need.id}["${need.label}"]:::elsewhere`);
      drawn.add(need.id);
      lines.push(`  ${need.id} --> ${box.id}`);
    }
  }
  return lines.join('\n');
}
