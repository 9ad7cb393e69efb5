import { LstackError } from '../../core/errors.ts';

/** A node as it was asked for. In a list of them, each comes after its parent. */
export interface Topic {
  title: string;
  parent: Topic | null;
  /** In the outline or JSON; null for a node asked for by itself. */
  line: number | null;
  id?: string | undefined;
  kind?: string | undefined;
  /** As written: ids or titles, in the same tree or in the vault. */
  prereqs: string[];
  sources: string[];
  summary: string;
  /** In card syntax, or as JSON. */
  cards?: string | undefined;
  weight?: number | undefined;
}

export function refusalAt({ line }: Pick<Topic, 'line'>, message: string): LstackError {
  return new LstackError('refused', line === null ? message : `Line ${line} of the tree: ${message}`);
}
