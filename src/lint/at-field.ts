import type { Fields, Node } from '../core/node.ts';
import { fieldLine } from '../markdown/field-line.ts';
import type { Report } from './rule.ts';

/** A report on the line of one of the node's properties. */
export function atField(node: Node, field: keyof Fields | 'id', message: string): Report {
  return { path: node.path, line: fieldLine(node.text, field), message };
}
