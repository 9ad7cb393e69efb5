import type { Coverage } from '../core/coverage.ts';
import type { Node } from '../core/node.ts';
import type { Queue } from '../core/queue.ts';
import type { Settings } from '../core/settings.ts';
import type { Struggle } from '../core/struggle.ts';
import type { Tree } from '../core/tree.ts';
import type { Section } from '../markdown/sections.ts';
import type { ViewName } from './marker.ts';
import type { Page } from './page.ts';

export interface ViewInput {
  tree: Tree;
  settings: Settings;
  queue: Queue;
  /** The due nodes that keep failing. */
  struggles?: ReadonlyMap<Node, Struggle>;
  /** Null for a node that has no answer in the evidence. */
  coverageOf?: (node: Node) => Coverage | null;
}

/** What several views need of a node, worked out once. */
export interface Visit {
  node: Node;
  /** From `linkTo`. */
  link: string;
  sections: readonly Section[];
}

/** What is left of a view once its top is written. */
export interface Rest {
  /** Called for each node, in tree order. All views share this one pass. */
  visit?: (visit: Visit) => void;
  end?: () => void;
}

export interface View {
  name: ViewName;
  /** Writes the lines under the marker. */
  begin: (page: Page, input: ViewInput) => Rest;
}

/** A view that needs no node's text. */
export function viewOfLines(name: ViewName, linesOf: (input: ViewInput) => string[]): View {
  const begin = (page: Page, input: ViewInput): Rest => {
    page.lines(linesOf(input));
    return {};
  };
  return { name, begin };
}
