import type { Node } from '../core/node.ts';
import type { Queue } from '../core/queue.ts';
import type { Settings } from '../core/settings.ts';
import type { Struggle } from '../core/struggle.ts';
import type { Tree } from '../core/tree.ts';
import type { Section } from '../markdown/sections.ts';
import type { ViewName } from './marker.ts';

export interface ViewInput {
  tree: Tree;
  settings: Settings;
  queue: Queue;
  /** The due nodes that keep failing. */
  struggles?: ReadonlyMap<Node, Struggle>;
}

/** What several views need of a node is worked out once, for all of them. */
export interface ViewSource extends ViewInput {
  /** `[Title](path)`, safe in a table cell, a heading or a list. */
  link: (node: Node) => string;
  sections: (node: Node) => Section[];
}

export interface View {
  name: ViewName;
  /** The lines under the marker. */
  render: (source: ViewSource) => string[];
}
